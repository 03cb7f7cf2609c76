"""One character, Ida, in a campaign of her own. She joins as entry 1."""

import pytest

from scarbook.domain.errors import Malformed
from scarbook.store import Scarbook

ROUND, MINUTE, HOUR, DAY, WEEK, MONTH = 5, 60, 3600, 86_400, 7 * 86_400, 30 * 86_400

FIGHTER = {"con": 12, "siz": 13, "endurance": 50}
"""Arms 4, legs and head 5, abdomen 6, chest 7. Healing Rate 2, so she bleeds out in 4 rounds."""
POOL = {"max_health": 20, "body": 0, "stamina": 4}
"""Bands at 15, 10 and 5. Healing dice 2d8."""
BY_LOCATION = {"major_wounds": "by-location"}


class Game:
    """Methods that record an entry return its number."""

    def __init__(self, character, **settings):
        self.campaign = Scarbook().create({"id": "test", **settings})
        self.record("character", id="ida", **character)

    def record(self, kind, **fields):
        self.answer = self.campaign.record({"kind": kind, **fields})
        self.last = self.answer.entries[-1]
        return self.last["number"]

    def do(self, kind, **fields):
        return self.record(kind, **{"character": "ida", **fields})

    def afflict(self, *stages, name="Rot", **fields):
        return self.do("afflict", name=name, stages=list(stages), **fields)

    def advance(self, **length):
        return self.record("advance", **length)

    def void(self, target):
        return self.record("void", target=target)

    def amend(self, target, **fields):
        return self.record("amend", target=target, set=fields)

    def insert(self, before, kind, **fields):
        return self.record("insert", before=before, entry={"kind": kind, **fields})

    @property
    def sheet(self):
        return self.campaign.sheet("ida")

    @property
    def conditions(self):
        return set(self.sheet.conditions)

    @property
    def death(self):
        death = self.sheet.death
        return death and (death.cause, death.entry, death.time)

    @property
    def deadlines(self):
        return sorted((deadline.what, deadline.time) for deadline in self.sheet.deadlines)

    @property
    def pending(self):
        return sorted((roll.entry, roll.field) for roll in self.sheet.pending)

    @property
    def scars(self):
        return [scar.entry for scar in self.sheet.scars]

    @property
    def had_no_effect(self):
        return [event["type"] for event in self.last["events"]] == ["no-effect"]


class Fighter(Game):
    def __init__(self, *, dice="table", house_rules=None, **character):
        super().__init__(FIGHTER | character, ruleset="hit-locations", dice=dice, house_rules=house_rules or {})

    def hit(self, location, damage, **fields):
        """With Endurance passed and both d3s showing 1. `None` leaves a field out."""
        given = {"location": location, "endurance_roll": "pass", "stun_roll": 1, "maim_roll": 1} | fields
        return self.do("hit", damage=damage, **{field: value for field, value in given.items() if value is not None})

    def first_aid(self, location, **fields):
        return self.do("treatment", location=location, **{"method": "first-aid", "skill": 60, "roll": "pass"} | fields)

    def surgery(self, location, **fields):
        return self.first_aid(location, method="healing", **fields)

    def heal(self, location, hp):
        return self.do("heal", location=location, hp=hp)

    def at(self, location):
        return next(row for row in self.sheet.locations if row.id == location)

    def hp(self, location):
        return self.at(location).hp

    @property
    def hurt(self):
        return {row.id: row.hp for row in self.sheet.locations if row.hp != row.max_hp}


class Pool(Game):
    def __init__(self, *, dice="table", house_rules=None, **character):
        super().__init__(POOL | character, ruleset="health-pool", dice=dice, house_rules=house_rules or {})

    def bruise(self, damage):
        return self.do("hit", damage=damage, flavour="superficial")

    def gash(self, damage):
        return self.do("hit", damage=damage, flavour="aggravated")

    def wound(self, health, **fields):
        """One wound, from a superficial hit that leaves this much health."""
        return self.do("hit", damage=f"1d2{self.sheet.health - health - 2:+}", faces=[2], **fields)

    def medicine(self, aim, roll, **fields):
        return self.do("treatment", aim=aim, roll=roll, **fields)

    def rest(self, *faces, **fields):
        return self.record("rest", **({"faces": {"ida": list(faces)}} if faces else {}), **fields)

    @property
    def damage(self):
        return self.sheet.superficial, self.sheet.aggravated

    @property
    def wounds(self):
        return [(wound.severity, wound.state) for wound in self.sheet.wounds]


def refused(action, *args, **fields):
    """Where the refusal says the faults are, as (entry, field)."""
    with pytest.raises(Malformed) as error:
        action(*args, **fields)
    return [(fault.entry, fault.field) for fault in error.value.faults]
