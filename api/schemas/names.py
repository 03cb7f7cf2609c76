"""The names of schemas in the OpenAPI document. They are public: clients are typed from them."""

from scarbook.domain.inputs.common import COMMON_ENTRIES
from scarbook.domain.inputs.entries import Entry
from scarbook.domain.model.events import Event
from scarbook.domain.rulesets import RULESETS
from scarbook.projections.views import VIEWS

_CLEARER = {"Item": "TimelineItem", "Point": "HistoryPoint", "Pending": "PendingRoll", "Body": "BodyLayout"}
"""For names that are clear only beside their module's."""


def title_case(name: str) -> str:
    return name.title().replace("-", "")


def public_name(shape: type) -> str:
    """An entry or event goes by its stored name, and whatever is one ruleset's own starts with the ruleset's name."""
    if issubclass(shape, Entry):
        owners = [name for name, game in RULESETS.items() if shape in game.entries and shape not in COMMON_ENTRIES]
        return _prefix(owners) + title_case(shape.model_fields["kind"].default) + "Entry"
    if issubclass(shape, Event):
        owners = [name for name, game in RULESETS.items() if shape in game.events]
        return _prefix(owners) + title_case(str(shape.__struct_config__.tag)) + "Event"
    for name, game in RULESETS.items():
        sheet, public_sheet = VIEWS[name].shapes
        for own, suffix in ((sheet, "Sheet"), (public_sheet, "PublicSheet"), (game.house_rules, "HouseRules")):
            if shape is own:
                return title_case(name) + suffix
    owners = [name for name in RULESETS if _is_named_for(shape.__module__, name)]
    return _prefix(owners) + _CLEARER.get(shape.__name__, shape.__name__)


def _is_named_for(module: str, ruleset: str) -> bool:
    """Among Scarbook's own modules only a whole part counts, or a plug-in called `tor` would claim all of `store`."""
    word = ruleset.replace("-", "_")
    return word in module.split(".") if module.startswith("scarbook.") else word in module


def _prefix(owners: list[str]) -> str:
    return title_case(owners[0]) if len(owners) == 1 else ""
