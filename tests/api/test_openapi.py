import os
import re

import pytest
import schemathesis
from hypothesis import Phase, assume, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from scarbook.api.schemas import names as naming
from scarbook.domain.health_pool.character import WoundTerms
from scarbook.domain.rulesets import RULESETS
from scarbook.projections.views import VIEWS
from scarbook.store.access.tokens import Token
from tests.support.entries import ANA, KESH, hit, pool_hit, rounds
from tests.support.servers import TOKEN

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "15"))


@pytest.fixture(scope="session")
def document(server):
    for id, ruleset, entries in (
        ("ford", "hit-locations", [ANA, hit(14), rounds(9)]),
        ("alley", "health-pool", [KESH, pool_hit("4d6", [6] * 4), rounds(9)]),
    ):
        server.http.post("/campaigns", json={"id": id, "ruleset": ruleset})
        server.http.post(f"/campaigns/{id}/entries", json=entries).raise_for_status()
    return schemathesis.openapi.from_url(f"{server.url}/openapi.json")


def test_whatever_is_sent_the_answer_is_one_that_the_document_describes(document):
    checks = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
    # A stream never ends, and no made-up webhook is ever pointed anywhere.
    operations = [found.ok() for found in document.exclude(operation_id=["stream", "set_webhook"]).get_all_operations()]
    assert len(operations) > 20
    for operation in operations:

        @settings(max_examples=EXAMPLES, phases=[Phase.generate])
        @given(st.one_of([operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode]))
        def answered(case):
            assume(len(str(case.query)) < 2000)  # a very long URL is refused before it reaches Scarbook
            drawn = dict(case.path_parameters or {})
            for known in ({}, {"campaign": "ford", "id": "ana"}, {"campaign": "alley", "id": "kesh"}):
                case.path_parameters = drawn | {name: value for name, value in known.items() if name in drawn}
                case.call_and_validate(headers={"Authorization": f"Bearer {TOKEN}"}, checks=checks)

        answered()


def test_every_schema_has_a_plain_name_and_every_installed_ruleset_is_there(server):
    reply = server.http.get("/openapi.json")
    names = set(reply.json()["components"]["schemas"])
    assert set(re.findall(r'"\$ref":"#/components/schemas/([^"]+)"', reply.text)) <= names
    assert [name for name in names if not re.fullmatch("[A-Z][A-Za-z0-9]+", name)] == []
    for ruleset in RULESETS:
        assert {ruleset.title().replace("-", "") + part for part in ("Entry", "Sheet", "PublicSheet")} <= names


def test_the_documents_examples_work(server, new_campaign):
    ford, paths = new_campaign(), server.http.get("/openapi.json").json()["paths"]
    examples = paths["/campaigns/{campaign}/entries"]["post"]["requestBody"]["content"]["application/json"]["examples"]
    statuses = [server.http.post(f"{ford}/entries", json=example["value"]).status_code for example in examples.values()]
    assert statuses == [201] * 4


@pytest.mark.parametrize("name", ["tor", "pool"])  # inside `store` and `health_pool`
def test_a_plug_ins_name_renames_none_of_scarbooks_own_schemas(monkeypatch, name):
    monkeypatch.setattr(naming, "RULESETS", {**RULESETS, name: RULESETS["d20"]})
    monkeypatch.setattr(naming, "VIEWS", {**VIEWS, name: VIEWS["d20"]})
    assert [naming.public_name(shape) for shape in (Token, WoundTerms)] == ["Token", "HealthPoolWoundTerms"]
