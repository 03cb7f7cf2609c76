from operator import methodcaller as call
from typing import ClassVar

import pytest
from msgspec import Struct

from scarbook.domain.errors import Forbidden
from scarbook.domain.model.events import Event
from scarbook.projections.audience import Secrets
from scarbook.projections.audience.masking import Mask
from scarbook.projections.audience.redaction import Redaction, has_unmarked_numbers
from scarbook.projections.audience.secret import Secret
from scarbook.projections.hit_locations.view import LocationsView
from tests.support.entries import ANA, KESH, ORC, amend, hit, hp, rounds, void
from tests.support.reading import everything, told

AID = {"kind": "treatment", "character": "ana", "location": "chest", "method": "first-aid", "roll": 99}


def test_a_secret_hit_shows_only_in_its_effect(play):
    _, players = play(ANA, hit(7, secret=True, by="Zzspy", weapon="Zzdart", scar="Zzscar", note="Zzwhy"))
    sheet = players.sheet("ana")
    assert (hp(sheet), sheet.scars[0].text) == (0, "Of unknown cause")
    assert "stun_roll" in [roll.field for roll in players.pending()]
    assert "Zz" not in everything(players, "ana")


@pytest.mark.parametrize(("ruleset", "hero"), [("hit-locations", ANA), ("health-pool", KESH | {"id": "ana"})])
def test_of_a_secret_affliction_players_get_only_its_effects_so_far(play, ruleset, hero):
    harm = {"flavour": "superficial"} if ruleset == "health-pool" else {"locations": ["chest"]}
    stages = [{"damage": "1d3", "conditions": ["shaking"], **harm}, {"after": {"days": 1}, "dies": True}]
    poison = {"kind": "afflict", "character": "ana", "name": "Zzvenom", "stages": stages, "secret": True}
    gm, players = play(hero, poison, rounds(1), ruleset=ruleset)
    known, true = players.sheet("ana"), gm.sheet("ana")
    assert true.afflictions and true.deadlines and true.pending
    assert not (known.afflictions or known.deadlines or known.pending or players.pending())
    assert "shaking" in known.conditions
    assert players.history("ana").points[-1].hp == gm.history("ana").points[0].hp - 1
    assert "die" not in players.party()[0].text
    gm.record({"kind": "advance", "days": 2})
    assert not players.sheet("ana").alive
    assert "Zz" not in everything(players, "ana")


@pytest.mark.parametrize("undoing", [void(3), void(3, secret=True)])
def test_undoing_a_secret_amendment_does_not_reveal_it(play, undoing):
    marks = amend(1, name="Zzspy", scar="Zzbite", tags=["zzvampire"]) | {"secret": True}
    gm, players = play(ANA, hit(1), marks, undoing)
    assert (gm.sheet("ana", known_at=3).name, players.sheet("ana").name) == ("Zzspy", "Ana")
    assert "zz" not in everything(players, "ana").lower()


@pytest.mark.parametrize(
    ("name", "secret"), [("Rot", amend(2, name="Zzvenom")), ("Zzmal's curse", ORC | {"name": "Zzmal"})]
)
def test_a_secret_in_an_afflictions_name_is_in_no_wanted_roll_and_no_save(play, name, secret):
    stages = [{"damage": "1d3", "locations": ["chest"]}, {"after": {"days": 1}, "dies": True}]
    rot = {"kind": "afflict", "character": "ana", "name": name, "stages": stages}
    gm, players = play(ANA, rot, secret | {"secret": True}, rounds(1))
    assert [roll.field for roll in players.pending()] == ["rolls"]
    assert "Zz" not in everything(players, "ana")
    gm.record({"kind": "advance", "days": 2})
    assert "an end to Zz" in everything(gm, "ana") and "Zz" not in everything(players, "ana")


def test_luck_is_offered_though_a_secret_name_is_masked_in_the_rolls_reason(play):
    _, players = play(ANA | {"luck_points": 2}, ORC | {"name": "Major Vorn", "secret": True}, hit(14, "left-arm"))
    assert [roll.offers for roll in players.pending() if roll.field == "endurance_roll"] == [("luck",)]


def test_an_npc_healers_skill_is_the_gms(play):
    failed = [AID | {"skill": 67, "by": "orc"}, AID | {"skill": 45, "by": "ana"}]
    gm, players = play(ANA, ORC, hit(14, endurance_roll="pass"), *failed, rounds(9))
    assert "Orc's First Aid failed: 99 against 67" in everything(gm, "ana")
    seen = everything(players, "ana")
    assert "Orc's First Aid failed." in seen and "Ana's First Aid failed: 99 against 45" in seen
    assert not any(number in seen for number in ("against 67", "67 or under", '"roll":67'))


class Charm(Struct, frozen=True):
    entry: int
    words: tuple[str, ...]
    maker: str | None = None


class Cursed(Event, frozen=True, tag="cursed"):
    by: str
    school: str
    charms: tuple[Charm, ...] = ()
    power: int = 0


class CursedView(LocationsView):
    public: ClassVar = {Cursed: {"school"}}


def test_a_new_field_is_hidden_unless_it_is_marked_public():
    curse = Cursed("Malgrath", "hexes", (Charm(1, ("For Malgrath",), "Malgrath"), Charm(2, ("Boo",), "Hag")), 80)
    secret_hit = Secret(True, {"kind": "hit"}, None, frozenset(), frozenset())
    secrets = Secrets(entries={2: secret_hit}, mask=Mask())
    secrets.mask.hide(["Malgrath"])
    redaction = Redaction(CursedView(), secrets, npc=False)
    charms = (Charm(1, ("For someone",), "someone"), Charm(2, (), None))
    assert redaction.of(curse, 1) == Cursed("someone", "hexes", charms, 80)
    assert redaction.of(curse, 2) == Cursed("something", "hexes", charms, 80)
    assert has_unmarked_numbers(CursedView(), curse)
    assert not has_unmarked_numbers(CursedView(), Cursed("Malgrath", "hexes"))


@pytest.mark.parametrize("read", [call("log"), call("entry", 1), call("events", "ana"), call("journal")], ids=repr)
def test_the_library_refuses_players_what_http_does(play, read):
    gm, players = play(ANA)
    assert read(gm)
    with pytest.raises(Forbidden):
        read(players)


@pytest.mark.parametrize("format", ["markdown", "timelinejs", "chronos", "recap"])
def test_what_is_made_to_be_shared_is_the_players_view_unless_the_gms_is_asked_for(play, format):
    gm, players = play({"kind": "note", "text": "Zzplot", "secret": True})

    def shared(campaign, **options):
        return campaign.recap(**options) if format == "recap" else campaign.export_timeline(format, **options)

    asked = [shared(gm), shared(gm, audience="gm"), shared(players, audience="gm")]
    assert ["Zzplot" in text for text in asked] == [False, True, False]


def test_the_gms_note_shows_with_a_death_unless_the_kill_is_secret(play):
    drowned = {"kind": "kill", "character": "ana", "note": "Drowned"}
    gm, players = play(ANA, drowned)
    places = [told(players)[0], players.recap(), players.death("ana").text, gm.log()[1]["text"], players.news()[1].text]
    assert all("Drowned" in text for text in places)
    gm.record({"kind": "amend", "target": 2, "set": {"secret": True}})
    assert told(players) == ["Ana was killed."]
    assert "Drowned" not in everything(players, "ana")
