"""Entries that many tests start from."""

# CON 13 and SIZ 12: legs and head 5, abdomen 6, chest 7, arms 4, Healing Rate 3, so bleeding lasts 6 rounds.
ANA = {"kind": "character", "id": "ana", "name": "Ana", "con": 13, "siz": 12, "endurance": 55}
ORC = ANA | {"id": "orc", "name": "Orc", "npc": True}
KESH = {"kind": "character", "id": "kesh", "name": "Kesh", "max_health": 20, "body": 0, "stamina": 4}
# As commands. CON 11 and SIZ 12: abdomen 6, Healing Rate 2, so bleeding lasts 4 rounds.
BARROW = ("new barrow", "add Bren con=11 siz=12 endurance=48 armour=2", "fight The Barrow")


def hit(damage, location="chest", character="ana", **more):
    return {"kind": "hit", "character": character, "location": location, "damage": damage, **more}


def pool_hit(damage, faces=None, **more):
    return {"kind": "hit", "character": "kesh", "damage": damage, "faces": faces, **more}


def rounds(count):
    return {"kind": "advance", "rounds": count}


def void(target, **more):
    return {"kind": "void", "target": target, **more}


def amend(target, **changes):
    return {"kind": "amend", "target": target, "set": changes}


def hp(sheet, location="chest"):
    rows = sheet["locations"] if isinstance(sheet, dict) else [{"id": at.id, "hp": at.hp} for at in sheet.locations]
    return next(row["hp"] for row in rows if row["id"] == location)
