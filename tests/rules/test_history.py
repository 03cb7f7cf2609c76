"""X1, X2 and X7: the log, the story, and reading either as it was."""

import pytest

from scarbook.domain.errors import NotFound
from tests.rules.given import Fighter, Pool


def on_ida(kind, **fields):
    return {"kind": kind, "character": "ida", **fields}


AMBUSH = [
    on_ida("hit", location="left-leg", damage=6, endurance_roll="fail", stun_roll=3),
    on_ida("hit", location_roll=5, damage=5, endurance_roll="pass", maim_roll=2),
    {"kind": "advance", "rounds": 3},
    on_ida("treatment", location="left-leg", method="first-aid", skill=50, roll=20),
    {"kind": "rules", "set": {"month_days": 12}},
    on_ida("hit", location="chest", damage=9),
    on_ida("exertion", days=9, rolls=[2, 1]),
    {"kind": "advance", "days": 4},
    on_ida("treatment", location="left-leg", method="healing", skill=50, roll=20),
    on_ida("revive"),
    {"kind": "advance", "months": 1},
]
BRAWL = [
    on_ida("hit", damage="1d12", faces=[12]),
    on_ida("hit", damage="2d6", faces=[6, 3]),
    {"kind": "advance", "rounds": 1},
    on_ida("pick-up"),
    on_ida("treatment", aim="stabilise", roll=25, knowledge="some"),
    on_ida("treatment", aim="damage", roll=30, faces=[4, 2]),
    {"kind": "rest", "hours": 16, "faces": {"ida": [3, 2, 1]}},
    on_ida("treatment", aim="treat", roll=25, knowledge="some"),
    on_ida("revive"),
    {"kind": "advance", "weeks": 1},
]
EACH_ENTRY = [(game, story, n) for game, story in ((Fighter, AMBUSH), (Pool, BRAWL)) for n in range(len(story))]
FILLER = {"kind": "note", "text": "Keeps the numbering the same."}


def played(game, story):
    ida = game()
    ida.campaign.record(story)
    return ida


def test_x1_the_log_keeps_every_entry_as_it_was_recorded():
    ida = Fighter()
    hit = ida.hit("chest", 3)
    ida.amend(hit, damage=5)
    ida.void(hit)
    log = ida.campaign.log()
    assert [(row["number"], row["kind"]) for row in log] == [(1, "character"), (2, "hit"), (3, "amend"), (4, "void")]
    assert log[1]["damage"] == 3


@pytest.mark.parametrize(("game", "story", "n"), EACH_ENTRY)
def test_x2_a_voided_entry_might_never_have_been_typed(game, story, n):
    ida = played(game, story)
    undo = ida.void(n + 2)
    assert ida.sheet == played(game, [*story[:n], FILLER, *story[n + 1 :]]).sheet
    ida.void(undo)
    assert ida.sheet == played(game, story).sheet


@pytest.mark.parametrize(("game", "story", "n"), [case for case in EACH_ENTRY if case[1][case[2]]["kind"] == "advance"])
def test_x2_forgotten_time_might_have_been_typed_in_its_place(game, story, n):
    ida = played(game, [*story[:n], FILLER, *story[n + 1 :]])
    ida.insert(n + 2, **story[n])
    assert ida.sheet == played(game, story).sheet


@pytest.mark.parametrize(
    ("game", "story", "n", "fields"),
    [
        (Fighter, AMBUSH, 0, {"damage": 2}),
        (Fighter, AMBUSH, 1, {"dismembers": True}),
        (Fighter, AMBUSH, 2, {"rounds": 5}),
        (Fighter, AMBUSH, 8, {"skill": 80}),
        (Pool, BRAWL, 0, {"faces": [1]}),
        (Pool, BRAWL, 4, {"roll": 21}),
        (Pool, BRAWL, 6, {"hours": 30}),
    ],
)
def test_x2_an_amended_entry_might_have_been_typed_right(game, story, n, fields):
    ida = played(game, story)
    ida.amend(n + 2, **fields)
    assert ida.sheet == played(game, [*story[:n], story[n] | fields, *story[n + 1 :]]).sheet


def test_x2_forgotten_armour_undoes_a_death_and_time_heals_what_is_left():
    ida = Fighter()
    ida.hit("head", 10, endurance_roll="fail")
    ida.advance(weeks=1)
    ida.amend(1, armour=3)
    assert (ida.death, ida.hurt, ida.conditions) == (None, {"head": 0}, set())


def test_x7_a_correction_supersedes_stored_events_without_rewriting_them():
    ida = Fighter()
    hit = ida.hit("chest", 3)
    before = ida.campaign.events("ida")
    ida.amend(hit, damage=5)
    after = ida.campaign.events("ida")
    for old, new in zip(before, after, strict=False):
        # `time` is not stored: it is read off the story, where a superseded event has no place.
        assert new == old | ({"superseded": True, "time": new["time"]} if old["entry"] == hit else {})
    assert len(after) > len(before)


@pytest.mark.parametrize(("game", "story"), [(Fighter, AMBUSH), (Pool, BRAWL)])
def test_x7_every_earlier_belief_can_still_be_read(game, story):
    ida = game()
    believed = [ida.sheet]
    for entry in [*story, {"kind": "void", "target": 3}, {"kind": "void", "target": 4}]:
        ida.campaign.record(entry)
        believed.append(ida.sheet)
    assert [ida.campaign.sheet("ida", known_at=n + 1) for n in range(len(believed))] == believed


@pytest.mark.parametrize(
    ("at", "known_at", "hp"),
    [(1, None, 7), (2, None, 3), (3, None, 5), (5, None, 7), (None, 3, 6), (2, 3, 4), (2, 4, 2), (None, 4, 4)],
)
def test_x7_at_picks_the_moment_in_the_story_and_known_at_the_belief(at, known_at, hp):
    ida = Fighter()
    hit = ida.hit("chest", 3)
    ida.advance(days=1)
    ida.amend(hit, damage=5)
    ida.insert(hit, "change", character="ida", armour=1)
    assert ida.campaign.sheet("ida", at=at, known_at=known_at).locations[3].hp == hp


def test_x7_nobody_has_a_sheet_from_before_they_joined():
    ida = Pool()
    dawn = ida.insert(1, "note", text="Dawn")
    with pytest.raises(NotFound):
        ida.campaign.sheet("ida", at=dawn)
