"""How long each story entry lasts, under the house rules at its place (C1, C8)."""

from bisect import bisect_left
from collections.abc import Iterable
from operator import itemgetter
from typing import Any

from scarbook.domain.errors import ScarbookError
from scarbook.domain.inputs.form import Fields
from scarbook.domain.inputs.moves import Move
from scarbook.domain.model.clock import HouseRules
from scarbook.domain.ruleset import Ruleset
from scarbook.domain.story.positions import Position, number_at
from scarbook.domain.story.records import TRACKS, StoryEntry
from scarbook.domain.story.repository import RulesByPosition
from scarbook.domain.story.stored import as_stored


def placed(ruleset: Ruleset[Any, Any], position: Position, fields: Fields, time: int, rules: HouseRules) -> StoryEntry:
    """Stored fields as the story entry that begins at this time."""
    form, number, seconds = ruleset.kinds[fields["kind"]], number_at(position), 0
    if TRACKS.get(fields["kind"]) == "clock" and issubclass(form, Move):
        try:
            seconds = as_stored(form, fields).length(rules)
        except ScarbookError as error:
            raise error.in_entry(number) from None
    return StoryEntry(position, number, time, seconds, fields, form)


def follows_the_rules(move: StoryEntry) -> bool:
    """Whether its length depends on house rules."""
    return "months" in move.fields


def rules_changed(ruleset: Ruleset[Any, Any], rules: HouseRules, change: StoryEntry) -> HouseRules:
    changed: HouseRules = as_stored(ruleset.house_rules, ruleset.merged(rules, change.fields["set"]))
    return changed


def rules_after(ruleset: Ruleset[Any, Any], so_far: RulesByPosition, changes: Iterable[StoryEntry]) -> RulesByPosition:
    rules = list(so_far)
    for change in changes:
        rules.append((change.position, rules_changed(ruleset, rules[-1][1], change)))
    return rules


def rules_at(house_rules: RulesByPosition, position: Position) -> Any:
    """The house rules that the entry at this position plays by."""
    since, rules = house_rules[-1]
    return rules if since < position else house_rules[bisect_left(house_rules, position, key=itemgetter(0)) - 1][1]
