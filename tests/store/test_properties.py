import random
from contextlib import suppress

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from scarbook.conformance.simulation import Simulation, by_id
from scarbook.conformance.story import plain, renumbered, story_of, typed_right
from scarbook.domain.errors import Conflict, Malformed
from scarbook.domain.rulesets import RULESETS
from scarbook.store import Scarbook
from tests.support import chance
from tests.support.entries import void


@st.composite
def campaigns(draw):
    simulation = Simulation(
        ":memory:", chance.PLAYS[draw(st.sampled_from(list(RULESETS)))], random.Random(draw(st.integers(0, 2**32)))
    )
    for _ in range(draw(st.integers(5, 50))):
        with suppress(Malformed, Conflict):
            simulation.record(simulation.play.entry_or_correction(simulation.dice, simulation.log))
    return simulation


@settings(max_examples=60)
@given(campaigns())
def test_x2_a_corrected_campaign_is_as_if_typed_right_the_first_time(played):
    story = story_of(played.play.ruleset, played.log)
    clean = typed_right(played.play.ruleset, story)
    assert plain(played.campaign.sheets()) == renumbered(clean.sheets(), [number for number, _ in story])


@settings(max_examples=60)
@given(campaigns(), st.data())
def test_x3_void_then_redo_changes_nothing(played, data):
    campaign, before = played.campaign, played.campaign.sheets()
    try:
        voided = campaign.record(void(data.draw(st.integers(1, len(played.log))))).version
    except Malformed, Conflict:
        assume(False)
    campaign.record(void(voided))
    assert campaign.sheets() == before


@settings(max_examples=40)
@given(campaigns())
def test_x7_what_was_known_at_an_entry_never_changes(played):
    for version, believed in played.believed.items():
        assert by_id(plain(played.campaign.sheets(known_at=version))) == believed


@settings(max_examples=80)
@given(campaigns(), st.lists(st.sampled_from([1, 2, 3, 12, 719, 720, 5760, 8640]), min_size=2, max_size=12))
def test_c1_cutting_an_advance_into_pieces_changes_nothing(played, pieces):
    hours, rounds = divmod(sum(pieces), 720)
    whole = played.campaign.record({"kind": "advance", "hours": hours, "rounds": rounds})
    at_once = played.campaign.sheets()
    played.campaign.record([void(whole.version), *({"kind": "advance", "rounds": piece} for piece in pieces)])
    assert played.campaign.sheets() == at_once


@settings(max_examples=60)
@given(campaigns())
def test_entries_are_worded_the_same_in_one_batch_as_one_by_one(played):
    entries, texts = [], []
    with Scarbook() as book:
        alone, batched = (book.create({"id": id, "ruleset": played.play.ruleset}) for id in ("alone", "batched"))
        for entry in (entry | {"dice": "table"} for entry in played.log):
            with suppress(Malformed, Conflict):
                texts += [told["text"] for told in alone.record(entry).entries]
                entries.append(entry)
        assume(entries)
        assert [told["text"] for told in batched.record(entries).entries] == texts
