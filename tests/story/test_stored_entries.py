"""Stored entries are read as stored, and only what is newly typed is judged."""

import json
import random
from contextlib import suppress

import pytest
from pydantic import Field, field_validator, model_validator

from scarbook.domain.errors import Malformed
from scarbook.domain.inputs.form import invalid
from scarbook.domain.rulesets import RULESETS
from scarbook.domain.story.stored import as_stored
from scarbook.store import Scarbook
from scarbook.store.files.journal import Journal
from tests.support import chance
from tests.support.entries import ANA, KESH, amend, hit, hp, pool_hit, void
from tests.support.playing import given


@pytest.mark.parametrize("ruleset", RULESETS)
def test_an_entry_read_as_stored_is_the_entry_that_was_typed(ruleset):
    dice, game, read = random.Random(1), RULESETS[ruleset], 0
    for _ in range(600):
        with suppress(Malformed):
            typed = game.read(chance.PLAYS[ruleset].entry(dice))
            assert vars(as_stored(type(typed), typed.fields())) == vars(typed)
            read += 1
    assert read > 400


@pytest.fixture
def stricter(campaign, monkeypatch):
    """Entries 2 and 3 are stored, and then hits get three new checks, of which 2 fails all and 3 one."""
    rolled = hit("1d6", faces=[2], by="a very long name", weapon="club")
    campaign.record([ANA, rolled | {"note": "?", "magic": 1}, hit(1, "head", by="a very long name")])
    kinds = RULESETS["hit-locations"].kinds

    class Stricter(kinds["hit"]):
        by: str | None = Field(default=None, max_length=5)

        @field_validator("note")
        @classmethod
        def _says_something(cls, note):
            if not note.isalpha():
                raise ValueError("must be a word")
            return note

        @model_validator(mode="after")
        def _no_magic_clubs(self):
            if self.weapon == "club" and self.magic:
                raise invalid("magic", "is not for clubs")
            return self

    monkeypatch.setitem(kinds, "hit", Stricter)
    return campaign


def test_new_input_is_judged_by_the_stricter_checks(stricter):
    for entry in (hit(1, by="a very long name"), amend(2, by="another long name"), amend(3, weapon="club", magic=1)):
        with pytest.raises(Malformed):
            stricter.record(entry)


def test_an_old_entry_can_be_voided_redone_and_decided_again(stricter, memory):
    assert hp(stricter.record(void(2)).characters[0]) == 7
    assert hp(stricter.record(void(4)).characters[0]) == 4
    assert hp(stricter.record(amend(1, con=18)).characters[0]) == 5
    memory.rebuild("ford")
    assert memory.verify("ford") == memory.rule_changes("ford") == []


def test_an_old_entry_can_be_amended_in_any_spelling_and_the_amendment_undone(stricter):
    answer = stricter.record(amend(2, location="Left Leg", faces=["3"]))
    assert answer.entries[0]["set"] == {"location": "left-leg", "faces": [3]}
    assert hp(answer.characters[0], "left-leg") == 1
    stricter.record(amend(2, faces=[1]))
    assert hp(stricter.record(void(4)).characters[0]) == 5


def test_an_amendment_of_an_old_entry_is_still_checked_against_its_other_fields(stricter):
    with pytest.raises(Malformed, match="a d6 cannot show 7"):
        stricter.record(amend(2, faces=[7]))


def test_text_for_an_old_wound_is_refused_when_typed_and_still_restored_from_an_export():
    closed = {"entry": 2, "state": "healed"}
    ruling, worded = {"kind": "ruling", "character": "kesh", "wounds": [closed]}, [closed | {"text": "A gash"}]
    campaign = given(KESH, pool_hit("1d6", [6]), ruling, ruleset="health-pool")
    for entry in (ruling | {"wounds": worded}, amend(3, wounds=worded)):
        with pytest.raises(Malformed, match="text is for a new wound; to reword that of entry 2, amend it"):
            campaign.record(entry)
    exported = json.loads(campaign.journal())
    exported["entries"][2]["wounds"] = worded
    restored = Scarbook().restore(Journal.parse(json.dumps(exported).encode()))
    restored.record(amend(3, note="Still open to correction"))
    assert [wound.state for wound in restored.sheet("kesh").wounds] == ["healed"]


@pytest.mark.parametrize("dice", ["table", "auto"])
def test_changing_only_the_modifier_keeps_the_faces(campaign, dice):
    campaign.record([ANA, hit("1d6+1", faces=[3])])
    answer = campaign.record(amend(2, damage="1d6+2") | {"dice": dice})
    assert (answer.entries[0]["set"]["faces"], hp(answer.characters[0])) == ([3], 2)


def test_changing_the_dice_wants_new_faces_and_says_so_in_plain_words(campaign):
    campaign.record([ANA, hit("1d6+1", faces=[3])])
    with pytest.raises(Malformed) as refusal:
        campaign.record(amend(2, damage="1d8+1"))
    assert refusal.value.faults[0].field == "set.faces"
    assert str(refusal.value).startswith("faces: is required")


def test_a_refusal_counts_the_items_of_a_list_from_one(campaign):
    campaign.record(ANA)
    with pytest.raises(Malformed) as refusal:
        campaign.record({"kind": "exertion", "character": "ana", "rolls": [4]})
    assert refusal.value.faults[0].field == "rolls.0"
    assert str(refusal.value).startswith("rolls (item 1): must be at most 3")
