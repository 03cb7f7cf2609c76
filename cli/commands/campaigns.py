"""Commands that set a campaign up."""

from collections.abc import Sequence

from scarbook.cli.commands.options import USUAL, Options
from scarbook.cli.context import Context
from scarbook.commands.arguments import named_only
from scarbook.commands.display.columns import columns
from scarbook.commands.display.story import clock
from scarbook.commands.values import Values
from scarbook.domain.inputs.form import Fields
from scarbook.projections.description.models import FieldDescription
from scarbook.projections.overview import Overview
from scarbook.store.commands import read_yaml

_TEXTS = {name: FieldDescription(name=name, label=name, type="text") for name in ("name", "start")}


def new(
    id: str,
    *fields: str,
    name: str | None = None,
    ruleset: str | None = None,
    dice: str | None = None,
    start: str | None = None,
    options: Options = USUAL,
) -> None:
    """Create a campaign, and remember it. Other settings follow as field=value: `house_rules.maim_days=3`.

    Parameters
    ----------
    ruleset
        hit-locations (the default), health-pool, or one that you have installed.
    dice
        table (the default), or auto to have omitted rolls made for you.
    start
        The in-world date at which it begins.
    """
    context = Context(options)
    settings = {"id": id, "name": name or id, "ruleset": ruleset, "dice": dice, "start": start}
    campaign = context.backend.create(settings | _settings(fields))
    context.remember(campaign.id)
    show_campaign(context, campaign)


def use(id: str | None = None, *, options: Options = USUAL) -> None:
    """Remember a campaign, and with --server where it is."""
    context = Context(options)
    campaign = (context.backend.campaign(context.match_campaign(id)) if id else context.campaign).overview()
    context.remember(campaign.id)
    show_campaign(context, campaign)


def campaigns(*, options: Options = USUAL) -> None:
    """List the campaigns."""
    context = Context(options)
    found = context.backend.campaigns()
    rows = [(one.id, one.name, one.ruleset, one.version, one.date) for one in found.campaigns]
    damaged = [f"{one.id} is damaged: {one.problem.detail}" for one in found.damaged]
    context.show(found, [*columns([("id", "name", "ruleset", "version", "date"), *rows]), *damaged])


def edit(*fields: str, options: Options = USUAL) -> None:
    """Change the campaign's name, start or calendar: `edit start="4 March 1625"`."""
    context = Context(options)
    show_campaign(context, context.campaign.edit(_settings(fields)))


def show_campaign(context: Context, campaign: Overview) -> None:
    context.show(campaign, [f"Using {campaign.id} ({campaign.ruleset}). {clock(campaign)}"])


def _settings(words: Sequence[str]) -> Fields:
    return Values(read_yaml).fields(named_only(words, _TEXTS).named, _TEXTS)
