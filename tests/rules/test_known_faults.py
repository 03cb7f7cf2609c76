"""Mistakes that other trackers have made, each with the right answer."""

from tests.rules.given import Fighter, Pool


def test_x2_undoing_overkill_gives_back_only_what_it_took():
    ida = Pool(max_health=7)
    ida.gash(4)
    ida.void(ida.gash(10))
    assert (ida.damage, ida.death) == ((0, 4), None)


def test_x2_undoing_a_hit_undoes_its_knock_on_effects():
    ida = Fighter()
    ida.void(ida.hit("right-arm", 8, dismembers=True, maim_roll=2))
    arm = ida.at("right-arm")
    assert (arm.hp, arm.max_hp, arm.maimed, arm.misses, ida.scars, ida.deadlines) == (4, 4, 0, (), [], [])


def test_x2_undoing_a_capped_heal_takes_back_only_what_it_gave():
    ida = Fighter()
    ida.hit("head", 1)
    ida.void(ida.heal("head", 3))
    assert ida.hp("head") == 4


def test_x2_rewinding_and_advancing_does_not_repeat_healing():
    ida = Fighter(healing_rate=1)
    ida.hit("head", 4)
    ida.void(ida.advance(days=1))
    ida.advance(days=1)
    assert ida.hp("head") == 2


def test_x2_voiding_a_mistaken_rest_makes_the_next_hit_serious():
    ida = Fighter(healing_rate=3)
    ida.hit("head", 4)
    rest = ida.record("rest", days=1)
    hit = ida.do("hit", location="head", damage=2)
    ida.void(rest)
    assert (ida.hp("head"), ida.at("head").severity, ida.scars) == (-1, "serious", [hit])
    assert ida.pending == [(hit, "endurance_roll"), (hit, "stun_roll")]


def test_l2_a_blow_that_armour_stops_has_no_side_effects():
    ida = Fighter(armour=4, hp={"right-arm": -9})
    before = ida.sheet
    ida.hit("right-arm", 3, dismembers=True, endurance_roll="fail")
    assert ida.sheet == before


def test_l12_stabilising_grants_no_hit_point():
    ida = Fighter()
    ida.hit("abdomen", 12)
    ida.first_aid("abdomen")
    assert (ida.hp("abdomen"), ida.at("abdomen").bleeding) == (-6, False)
