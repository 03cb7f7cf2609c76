"""A link to a server."""

import json
from secrets import token_hex
from typing import Any
from urllib.parse import quote

import httpx
import msgspec

from scarbook.domain.errors import Fault, Malformed, ScarbookError, Unavailable

# By operation: the method, the path, and the key that holds a list.
_ROUTES = {
    "overview": "GET ",
    "edit": "PATCH ",
    "record": "POST /entries",
    "fill": "POST /pending",
    "import_characters": "POST /imports",
    "log": "GET /entries entries",
    "pending": "GET /pending pending",
    "sheets": "GET /characters characters",
    "sheet": "GET /characters/{character}",
    "death": "GET /characters/{character}/death",
    "trace": "GET /characters/{character}/trace/{entry}",
    "timeline": "GET /timeline",
    "export_timeline": "GET /timeline",
    "journal": "GET /journal",
    "tokens.create": "POST /tokens",
    "tokens.all": "GET /tokens tokens",
    "tokens.revoke": "DELETE /tokens/{id}",
    "webhook.point_at": "PUT /webhook",
    "webhook.state": "GET /webhook",
    "webhook.remove": "DELETE /webhook",
}
_DOCUMENTS = ("export_timeline", "journal")


class Remote:
    def __init__(self, url: str, token: str) -> None:
        self.where = url
        try:
            # Loading the certificates is most of a command's start, so it is done only where they are used.
            secure = not url.startswith("http://")
            headers = {"Authorization": f"Bearer {token}"} if token else {}
            self._client = httpx.Client(
                base_url=url, headers=headers, timeout=httpx.Timeout(120, connect=5), verify=secure
            )
        except (httpx.InvalidURL, UnicodeError):
            raise Malformed("the server's URL or token has characters that cannot be sent") from None

    def campaigns(self) -> list[Any]:
        found: list[Any] = []
        while page := self._send("GET", "/campaigns", params={"after": found[-1]["id"] if found else ""}).json()[
            "campaigns"
        ]:
            found += page
        return found

    def ids(self) -> list[str]:
        return [campaign["id"] for campaign in self.campaigns()]

    def create(self, settings: object) -> Any:
        return self._send("POST", "/campaigns", content=json.dumps(settings)).json()

    def ask(self, campaign: str, operation: str, *body: object, **options: Any) -> Any:
        method, path, *listed = _ROUTES[operation].split(" ")
        for name in [name for name in options if f"{{{name}}}" in path]:
            path = path.replace(f"{{{name}}}", quote(str(options.pop(name)), safe="", errors="replace"))
        body = ({"url": body[0]},) if method == "PUT" else body
        headers = {} if (version := options.pop("if_version", None)) is None else {"If-Match": f'"{version}"'}
        reply = self._send(
            method,
            f"/campaigns/{quote(campaign, safe='', errors='replace')}{path}",
            params={name: value for name, value in options.items() if value is not None},
            content=next((part if isinstance(part, bytes) else json.dumps(part) for part in body), None),
            headers=headers | {"Idempotency-Key": token_hex(16)},
            safe_to_repeat=operation in ("record", "fill", "import_characters"),
        )
        if operation in _DOCUMENTS or not reply.content:
            return reply.text or None
        return reply.json()[listed[0]] if listed else reply.json()

    def _send(self, method: str, path: str, *, safe_to_repeat: bool = False, **request: Any) -> httpx.Response:
        try:
            reply = self._client.request(method, path, **request)
        except httpx.HTTPError as error:
            if safe_to_repeat:  # under the same key, so a hit whose answer was lost is not recorded twice
                return self._send(method, path, **request)
            raise Unavailable(f"{self.where} cannot be reached: {error}") from None
        kind = reply.headers.get("content-type", "")
        if kind == "application/problem+json":
            raise ScarbookError(msgspec.convert(reply.json()["errors"], list[Fault]))
        if not reply.is_success or kind.startswith("text/html"):
            raise Unavailable(f"{self.where} answered {reply.status_code}, and not as Scarbook does")
        return reply
