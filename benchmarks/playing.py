"""Seeded campaigns that look like real play: sessions of fights, care, downtime, secrets and corrections."""

import random

from scarbook.store import Campaign, Scarbook

VETERAN = "veteran"
"""In every fight from the first, and never worse than grazed: a long stream on a sheet that does not grow."""
VICTIM = "victim"
"""Dies in the first fight, whatever the seed."""
FIRST_HIT = 4
FIRST_ADVANCE = 7
CREATURE = b"""[{"name": "Wisp", "stats": [{"CON": 9}], "skills": [{"Endurance": 30}],
    "hit_locations": [{"name": "Body", "range": "01-20", "hp": 4, "ap": 0}]}]"""


def fire(id, **stage):
    burning = {"every": {"rounds": 1}, "times": 3, "damage": "1d2", **stage}
    return {"kind": "afflict", "character": id, "name": "Fire", "stages": [burning], "dice": "auto"}


class Locations:
    ruleset = "hit-locations"

    def character(self, dice, id, tough=False, **more):
        size = {"con": 60, "siz": 60} if tough else {"con": dice.randint(9, 16), "siz": dice.randint(9, 16)}
        return {
            "kind": "character",
            "id": id,
            "name": id.title(),
            "endurance": 55,
            "armour": 0 if tough else 2,
            "weapons": [{"id": "sword", "damage": "1d8", "size": "medium", "skill": 60}],
            **size,
            **more,
        }

    def graze(self, id):
        return {"kind": "hit", "character": id, "location": "chest", "damage": 1}

    def mend(self, id, hp=1):
        return {"kind": "heal", "character": id, "location": "chest", "hp": hp}

    def doom(self, id, tough=False):
        blow = self.graze(id) | {"damage": 80 if tough else 22, "endurance_roll": "pass"}
        aid = {
            "kind": "treatment",
            "character": id,
            "location": "chest",
            "method": "first-aid",
            "skill": 45,
            "roll": 71,
        }
        return [blow, aid, {"kind": "advance", "minutes": 5}]

    def blow(self, dice, id):
        faces = {
            "damage": "1d8+1d2",
            "faces": [dice.randint(1, 8), dice.randint(1, 2)],
            "location_roll": dice.randint(1, 20),
        }
        rolls = {
            "attack_roll": dice.randint(11, 60),
            "endurance_roll": dice.randint(1, 100),
            "stun_roll": dice.randint(1, 3),
            "maim_roll": dice.randint(1, 3),
        }
        effects = dice.choice([{}] * 5 + [{"effects": ["sunder"]}, {"effects": ["bleed"], "bleed_roll": "fail"}])
        parry = dice.choice(["none", "none", "half"])
        return {"kind": "hit", "character": id, **faces, **rolls, **effects, "parry": parry}

    def hazard(self, dice, party, foes):
        """One of the things that happen about once a fight."""
        blast = {"kind": "hit", "characters": foes[:2], "locations": ["chest", "head"], "damage": "1d4", "dice": "auto"}
        return dice.choice(
            [
                blast | {"attack_roll": "none"},
                {"kind": "fatigue", "character": dice.choice(party), "levels": 1},
                fire(dice.choice(foes), locations=["chest"]),
            ]
        )

    def care(self, dice, sheet):
        care = {"kind": "treatment", "character": sheet.id, "method": "healing", "skill": 70, "restores": 2}
        return [care | {"location": at.id, "roll": dice.randint(1, 80)} for at in sheet.locations if at.hp <= 0]


class Pool:
    ruleset = "health-pool"

    def character(self, dice, id, tough=False, **more):
        health = 100 if tough else dice.randint(16, 26)
        return {
            "kind": "character",
            "id": id,
            "name": id.title(),
            "max_health": health,
            "body": 2,
            "stamina": 4,
            **more,
        }

    def graze(self, id):
        return {"kind": "hit", "character": id, "damage": 1, "flavour": "superficial"}

    def mend(self, id, hp=1):
        return {"kind": "heal", "character": id, "hp": hp}

    def doom(self, id, tough=False):
        return [self.graze(id) | {"damage": 110 if tough else 30}, self.mend(id), {"kind": "advance", "minutes": 5}]

    def blow(self, dice, id):
        sides = dice.choice([4, 6, 8])
        return {"kind": "hit", "character": id, "damage": f"1d{sides}+1", "faces": [dice.randint(1, sides)]}

    def hazard(self, dice, party, foes):
        return fire(dice.choice(foes), flavour="aggravated")

    def care(self, dice, sheet):
        care = {"kind": "treatment", "character": sheet.id, "aim": "treat", "knowledge": "deep"}
        wounds = [care | {"roll": dice.randint(15, 30)} for wound in sheet.wounds if wound.state == "open"]
        return [*wounds, self.mend(sheet.id, 12)]


GAMES = (Locations(), Pool())


def _secrets(game, dice, fight):
    """About two to a session."""
    spy, ambusher = f"spy-{fight}", f"ambusher-{fight}"
    match fight % 4:
        case 0:
            return [game.character(dice, spy, npc=True, secret=True, name=f"Agent {fight:x}x")]
        case 1:
            return [game.character(dice, ambusher, npc=True, prepared=True), {"kind": "enter", "character": ambusher}]
        case 2:
            return [game.graze(f"foe-{fight}-0") | {"secret": True}]
    return [{"kind": "note", "text": "They are being followed.", "secret": True}]


def play(book: Scarbook, game, id: str, entries: int, seed: int) -> Campaign:
    dice, campaign = random.Random(seed), book.create({"id": id, "ruleset": game.ruleset, "start": "1625-03-04"})
    opening = [
        game.character(dice, VETERAN, tough=True),
        game.character(dice, VICTIM),
        {"kind": "fight"},
        game.graze(VETERAN),
    ]
    version, party, fight = campaign.record([*opening, *game.doom(VICTIM), {"kind": "end-fight"}]).version, [], 0
    while version < entries:
        fight += 1
        newcomers, foes = [f"hero-{fight}-{n}" for n in range(4 - len(party))], [f"foe-{fight}-{n}" for n in range(4)]
        party += newcomers
        story = [{"kind": "session", "title": f"Session {fight // 2 + 1}"}] * (fight % 2)
        story += [game.character(dice, id) for id in newcomers] + [game.character(dice, id, npc=True) for id in foes]
        story += [{"kind": "fight", "title": f"Fight {fight}"}, *_secrets(game, dice, fight)]
        for _ in range(dice.randint(4, 8)):
            story += [game.blow(dice, id) for id in (dice.choice(party), *dice.choices(foes, k=3))]
            story += [game.graze(VETERAN), {"kind": "advance", "rounds": 1}]
        if fight % 3 == 0:
            story.append({"kind": "void", "target": version + len(story) - 2})
        story += [game.hazard(dice, party, foes), {"kind": "advance", "rounds": 3}]
        answer = campaign.record([*story, {"kind": "end-fight"}])
        sheets = [sheet for sheet in answer.characters if sheet.id in party]
        # Heroes die, or retire once well scarred, so that sheets stay the size they are in real play.
        gone = [
            sheet.id for sheet in sheets if not sheet.alive or len(sheet.scars) + len(getattr(sheet, "wounds", ())) > 12
        ]
        party = [id for id in party if id not in gone]
        downtime = [entry for sheet in sheets if sheet.alive for entry in game.care(dice, sheet)]
        downtime += [{"kind": "retire", "character": sheet.id} for sheet in sheets if sheet.alive and sheet.id in gone]
        downtime += [{"kind": "note", "text": f"The road to the next town, part {fight}."}, game.mend(VETERAN, 50)]
        version = campaign.record([*downtime, {"kind": "rest", "days": dice.randint(2, 20), "dice": "auto"}]).version
    return campaign
