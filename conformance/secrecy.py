"""Ending a story with secret entries about NPCs changes nothing that players are given, entry numbers aside."""

from random import Random

from msgspec import to_builtins

from scarbook.conformance.random_play import CHARACTERS, RandomPlay, record_if_allowed
from scarbook.conformance.violation import require_equal
from scarbook.domain.errors import ScarbookError
from scarbook.domain.inputs.form import Fields
from scarbook.store import Campaign, Scarbook

_NPCS = CHARACTERS[2:]
_HIDDEN = "hidden"


def check_secrecy(play: RandomPlay, seed: int) -> None:
    play.check_readable()
    dice = Random(seed)
    with Scarbook() as book:
        campaign = book.create({"id": "secretive", "ruleset": play.ruleset})
        campaign.record([play.join(dice, id) | {"npc": id in _NPCS} for id in CHARACTERS])
        for _ in range(40):
            record_if_allowed(campaign, play.entry(dice))
        before = _given_to_players(campaign)
        campaign.record(play.join(dice, _HIDDEN) | {"npc": True, "secret": True})
        for _ in range(30):
            who = dice.choice([*_NPCS, _HIDDEN])
            if (entry := play.entry(dice, who)).get("character") == who:
                record_if_allowed(campaign, entry | {"secret": True})
                require_equal(f"secrecy, after {entry},", _given_to_players(campaign), before)


def _given_to_players(campaign: Campaign) -> Fields:
    players = campaign.as_players_see_it()
    given: Fields = {
        "sheets": players.sheets(),
        "present": players.sheets(present=True),
        "pending": players.pending(),
        "timeline": players.export_timeline("markdown", detail="all"),
        "feed": [item.text for item in players.news(limit=1000) if item.text],
    }
    for id in (*CHARACTERS, _HIDDEN):
        for read in (players.sheet, players.death, players.history):
            try:
                given[f"{read.__name__} {id}"] = read(id)
            except ScarbookError as error:
                given[f"{read.__name__} {id}"] = str(error)
    fields: Fields = to_builtins(given)
    return fields
