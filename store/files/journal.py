"""A journal file: `{campaign, entries}` as YAML or JSON."""

from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from scarbook.domain import limits
from scarbook.domain.errors import Fault, Malformed, ScarbookError, TooLarge, unknown
from scarbook.domain.inputs.fields import Positive, field_name, word
from scarbook.domain.inputs.form import Form
from scarbook.domain.inputs.names import as_id
from scarbook.domain.rulesets import DEFAULT_RULESET, RULESETS
from scarbook.store.files.json_text import read_json, read_json_lazily
lazy from scarbook.store.files.yaml_text import read_yaml  # most commands never need the YAML library

_KEYS = ("campaign", "entries", "rules_version")


class _Versioned(Form):
    rules_version: Positive


class Journal(Struct, frozen=True):
    campaign: dict[str, Any]
    entries: list[Any]
    """Those of a long file are still text, to spare memory: take each with `entry`."""
    source: bytes | None = None
    """The file's text, kept only to find the lines of faults."""
    faults: tuple[Fault, ...] = ()
    """Found in reading it, and reported together with those of playing it."""
    rules_version: int | None = None
    """In an export: the oldest version of the ruleset that decided any of its entries."""

    @classmethod
    def read(cls, path: str | Path) -> Self:
        """JSON if the name ends in .json, otherwise YAML."""
        try:
            with Path(path).open("rb") as file:
                data = file.read(limits.JSON_JOURNAL_BYTES + 1)
        except OSError as error:
            raise Malformed(f"cannot be read: {error.strerror}") from None
        return cls.parse(data, json=Path(path).suffix.lower() == ".json")

    @classmethod
    def parse(cls, data: bytes, *, json: bool = True) -> Self:
        if len(data) > limits.JSON_JOURNAL_BYTES:
            raise TooLarge(f"a journal is limited to {limits.JSON_JOURNAL_BYTES // 2**20} MB")
        try:
            document, faults = (_read_json(data), []) if json else _read_yaml(data)
        except Malformed as error:
            if not json or error.faults[0].line or not (repeated := _located(data)[1]):
                raise
            raise Malformed(repeated) from None
        if not isinstance(document, dict):
            raise Malformed("a journal is a map with the keys campaign and entries")
        parts = {field_name(key): value for key, value in document.items() if key != "$schema"}
        faults += [Fault(unknown("key", key, _KEYS), key[:64]) for key in parts if key not in _KEYS]
        campaign, entries = parts.get("campaign"), parts.get("entries") or []
        journal = cls(campaign if isinstance(campaign, dict) else {}, entries, data, tuple(faults))
        if not isinstance(campaign, dict):
            raise journal.refused([Fault("is required, as a map such as {id: my-campaign}", "campaign")])
        if not isinstance(entries, list):
            raise journal.refused([Fault("must be a list", "entries")])
        try:
            return replace(journal, rules_version=journal._version(parts.get("rules_version")))
        except Malformed as error:
            raise journal.refused(error.faults) from None

    def entry(self, number: int) -> Any:
        data = self.entries[number - 1]
        return read_json(bytes(data)) if isinstance(data, msgspec.Raw) else data

    @property
    def rule_changes(self) -> list[str]:
        """What has changed in the rules since this journal's entries were first decided."""
        fields = {field_name(key): value for key, value in self.campaign.items()}
        game = RULESETS.get(str(word(fields.get("ruleset") or DEFAULT_RULESET)))
        if not game or self.rules_version is None:
            return []
        return [change for version, change in sorted(game.changes.items()) if version > self.rules_version]

    @property
    def id(self) -> str | None:
        return as_id(self.campaign.get("id"))

    def renamed(self, id: str) -> Self:
        return replace(self, campaign={k: v for k, v in self.campaign.items() if field_name(k) != "id"} | {"id": id})

    def _version(self, given: object) -> int | None:
        if given is not None:
            return _Versioned.read({"rules_version": given}).rules_version
        # The first release's exports name none, and are known by their numbered entries.
        first = self.entry(1) if self.entries else None
        return 1 if isinstance(first, dict) and "number" in first else None

    def refused(self, faults: list[Fault]) -> Malformed:
        """One error with every fault, each at its line, in the order of the file."""
        document = _located(self.source)[0] if self.source else None
        placed = [
            fault if fault.line else replace(fault, line=_line_of(document, fault)) for fault in (*self.faults, *faults)
        ]
        return Malformed(sorted(placed, key=lambda fault: fault.line or 0))


def _read_json(data: bytes) -> Any:
    return read_json(data) if len(data) <= limits.YAML_JOURNAL_BYTES else read_json_lazily(data, "entries")


def _read_yaml(data: bytes) -> tuple[Any, list[Fault]]:
    """An export is JSON under any name. A YAML parser would refuse some of its characters, and fold others."""
    with suppress(Malformed):
        return _read_json(data), []
    return read_yaml(data)


def _located(data: bytes) -> tuple[Any, list[Fault]]:
    """JSON is YAML too, and only that parser knows lines. A file too big for it gets entry numbers alone."""
    with suppress(ScarbookError):
        return read_yaml(data)
    return None, []


def _line_of(document: Any, fault: Fault) -> int | None:
    line, node = None, document
    for part in [*(["entries", str(fault.entry - 1)] if fault.entry else []), *(fault.field or "").split(".")]:
        keys = getattr(node, "lines", {})
        key = (
            int(part)
            if isinstance(node, list) and part.isdecimal()
            else next((k for k in keys if field_name(k) == field_name(part)), None)
        )
        if key not in keys:
            break
        line, node = keys[key], node[key]
    return line
