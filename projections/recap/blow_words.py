"""One attacker's blows on one victim in words, such as `the Broo Chief speared Harrek twice`."""

from itertools import islice, pairwise

from scarbook.domain.model.events import Scarred
from scarbook.projections.reader import Reader
from scarbook.projections.recap.english import counted, one, times, verb_for
from scarbook.projections.recap.moments import Mention, Moment, doer, who_did
from scarbook.projections.wording.phrases import bare, in_a_sentence

_HEAVY = 30
_LASTING_CHANGES = 50
"""How far back to look for what let a blow through."""


def told(
    reader: Reader,
    exchange: list[Moment],
    worst: Moment,
    weight: int,
    *,
    close_call: str | None = None,
    fatal: bool = False,
) -> Mention:
    """The worst blow, and how many there were with the same weapon."""
    alike = [blow for blow in exchange if blow.fields.get("weapon") == worst.fields.get("weapon")]
    through = weakness(reader, worst)
    if grave := grave_condition(reader, worst):
        subject, predicate = _felling(reader, worst, grave)
        predicate += through
    else:
        # Where a death follows and old damage explains it, the wound itself would add nothing.
        harm = None if fatal and through else reader.view.telling.harm(worst.events)
        place = reader.view.telling.place(worst.events) if len(alike) == 1 and _has_attacker(reader, worst) else None
        subject, predicate = _striking(reader, alike, worst, place)
        if _has_attacker(reader, worst):
            predicate += through + (f", {harm.brief if place and not through else harm.text}" if harm else "")
    deed = predicate.replace(worst.name, "{}", 1)
    if scar := next(filter(None, (described_scar(reader, blow) for blow in (worst, *exchange))), None):
        joint = " that left" if predicate.lower().endswith("wound") else ", and left"
        predicate += f" ({scar})" if scar == bare(scar) else f"{joint} {scar}"
    predicate += f"; {close_call}" if close_call else ""
    about = worst.name if worst.of_the_party else None
    return Mention(worst.outcome.position, weight, subject, predicate, "blow", about, deed)


def _striking(reader: Reader, blows: list[Moment], worst: Moment, place: str | None) -> tuple[str, str]:
    count = times(1 + sum(not are_one(*pair) for pair in pairwise(blows)))
    attacker, weapon = _attacker(reader, blows), weapon_of(reader, worst)
    harm = reader.view.telling.harm(worst.events)
    heavy = harm.gravity >= _HEAVY if harm else is_below_half(reader, worst)
    if not attacker or not _has_attacker(reader, worst):
        source = attacker or (weapon and one(weapon))
        if harm and harm.text.startswith("dealing "):
            return worst.name, harm.text.replace("dealing", "took", 1) + (f" from {source}" if source else "")
        return worst.name, f"was {'badly ' * heavy}hurt{count}" + (f" by {source}" if source else "")
    struck = f"{worst.name}{count}" + (f" in the {place}" if place else "")
    if weapon and (verb := verb_for(weapon)):
        return attacker, f"{verb} {struck}"
    if weapon and len({who_did(reader, blow.story_entry) for blow in blows}) == 1:
        return f"{attacker}'s {bare(weapon)}", f"{'struck' if heavy else 'caught'} {struck}"
    return attacker, f"hit {struck}"


def _felling(reader: Reader, blow: Moment, deed: str) -> tuple[str, str]:
    """Such as `Oswin`, `knocked the Reeve out with an axe to the head`."""
    attacker = _attacker(reader, [blow])
    if attacker and _has_attacker(reader, blow):
        how = means(reader, blow)
        return attacker, deed.format(blow.name) + (f" with {how}" if how else "")
    source = attacker or means(reader, blow)
    return blow.name, f"was {deed.replace(' {}', '')}" + (f" by {source}" if source else "")


def _attacker(reader: Reader, blows: list[Moment]) -> str | None:
    name, minor = who_did(reader, blows[0].story_entry)
    return counted(len({who_did(reader, blow.story_entry) for blow in blows}), minor) if minor else name


def _has_attacker(reader: Reader, blow: Moment) -> bool:
    """A `by` such as `a fall of 4 m` or `the pit trap` may be nobody at all."""
    if not (by := blow.fields.get("by")):
        return False
    return bool(blow.fields.get("weapon") or reader.actor(by)) or " " not in by or not by.islower()


def means(reader: Reader, blow: Moment) -> str:
    """Such as `an axe to the head`; empty if neither is known."""
    weapon, place = weapon_of(reader, blow), reader.view.telling.place(blow.events)
    return one(weapon or "blow") + (f" to the {place}" if place else "") if weapon or place else ""


def weapon_of(reader: Reader, blow: Moment) -> str | None:
    weapon = blow.fields.get("weapon")
    return reader.weapon(weapon, blow.story_entry) if weapon else None


def are_one(first: Moment, second: Moment) -> bool:
    """As the several hits of one fall or one blast are."""
    return "group" in first.fields and first.fields["group"] == second.fields.get("group")


def is_below_half(reader: Reader, blow: Moment) -> bool:
    """Whether it left one of the party with half their hit points or fewer."""
    now, most = reader.view.hit_points(blow.after)
    return blow.of_the_party and 2 * now <= most


def grave_condition(reader: Reader, blow: Moment) -> str | None:
    before, after = (reader.view.public_sheet(state).conditions for state in (blow.before, blow.after))
    gained = (words for name, words in reader.view.telling.grave.items() if name in after and name not in before)
    return next(gained, None)


def described_scar(reader: Reader, moment: Moment) -> str | None:
    """One of the party's, if the GM took the trouble to describe it."""
    if not moment.of_the_party or moment.after.death:
        return None
    scars = (event.text for event in moment.events if isinstance(event, Scarred))
    text = next((scar for scar in scars if reader.was_typed(scar, moment.fields)), None)
    return text and text[:1].lower() + text[1:].rstrip(".")


def weakness(reader: Reader, blow: Moment) -> str:
    """Such as `, through the armour an orc split at the Ford`."""
    if not blow.of_the_party or not reader.view.telling.harm(blow.events):
        return ""
    lasting = islice(reader.repository.lasting(blow.after.id, blow.outcome.position), _LASTING_CHANGES)
    earlier = filter(reader.audience.reads_outcome, lasting)
    if not (found := reader.view.telling.weakness(blow.events, earlier)):
        return ""
    who = doer(reader, found.outcome.story_entry)
    then, now = (reader.fight_before(outcome.position) for outcome in (found.outcome, blow.outcome))
    where = f" at {in_a_sentence(then.title)}" if then and then.title and then != now else " earlier"
    return f", through {found.what} {who or 'that was'} {found.done}{where}"
