"""What clients are told of afflictions and defences, in any ruleset that has them."""

from scarbook.projections.description.declaration import ActionHint, FieldHint
from scarbook.projections.description.models import Countdown, Fact, Listing, Remedy

LISTING = Listing("afflictions", "Afflictions", "{name}", True, remedies=(Remedy("cure", "Cure", {"name": "name"}),))
DEFENCES = Fact("defences", "Defences", usual={})
COUNTDOWNS = {"affliction": Countdown("dies of {affliction}", remedy=Remedy("cure", "Cure", {"name": "affliction"}))}

ACTIONS = {
    "afflict": ActionHint(
        "Afflict", "fight", ("character", "preset", "intensity", "name"), ("locations", "lasts", "secret")
    ),
    "cure": ActionHint("Cure", "care", ("character", "name")),
}

FIELDS = {
    "damage_type": FieldHint("Type of damage"),
    "defences": FieldHint("Defences, by type of damage", aliases=("defenses",), called="defences"),
    "cure.name": FieldHint("Affliction", "affliction"),
    "afflict.preset": FieldHint("Ready-made"),
    "afflict.rolls": FieldHint("Totals of each stage's dice"),
    "onset": FieldHint("Takes hold after"),
    "resist_roll": FieldHint("Roll to resist", aliases=("resist",)),
    "stages.after": FieldHint("Begins after"),
    "stages.every": FieldHint("Repeats every"),
    "stages.times": FieldHint("Times in all"),
    "stages.damage": FieldHint("Damage each time"),
    "stages.heals": FieldHint("Heals each time"),
    "stages.armour": FieldHint("Extra armour", aliases=("armor",)),
    "armour_stops": FieldHint("Armour that stops it"),
}
