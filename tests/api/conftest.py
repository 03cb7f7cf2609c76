import pytest


@pytest.fixture
def invite(server):
    """A client with a new token of the campaign."""

    def invited(campaign, role, *characters):
        given = {"role": role, "name": f"The {role}", "characters": characters}
        return server.client(server.http.post(f"{campaign}/tokens", json=given).raise_for_status().json()["token"])

    return invited
