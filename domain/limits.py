"""Every bound on input. docs/operator/limits.md lists them for users."""

from scarbook.domain.errors import PastLimit

REQUEST_BYTES = 8 * 2**20
REQUEST_ENTRIES = 10_000
WRITTEN_BYTES = 32 * 2**20
ROLLS_AND_EVENTS = 100_000
REDECIDED_ENTRIES = 200_000
JSON_JOURNAL_BYTES = 256 * 2**20
YAML_JOURNAL_BYTES = 8 * 2**20
DICE = 100
STAMINA = 100
NUMBER = 10_000
ENTRY_NUMBER = 2**31
MOVE_YEARS = 100
TEXT = 10_000
SLUG = 64
LIST = 100
NESTING = 12
NESTED_INSERTS = 100
PAGE = 1_000

_HOLDERS = (dict, list, tuple)


def check_nesting(value: object, depth: int = 1) -> None:
    if not isinstance(value, _HOLDERS):
        return
    if depth > NESTING:
        raise PastLimit(f"lists and maps inside one another are limited to {NESTING} deep")
    for item in value.values() if isinstance(value, dict) else value:
        if isinstance(item, _HOLDERS):
            check_nesting(item, depth + 1)
