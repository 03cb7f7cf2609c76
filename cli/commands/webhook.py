"""The campaign's Discord webhook."""

from scarbook.cli.backend import Local
from scarbook.cli.commands.options import USUAL, Options
from scarbook.cli.context import Context
from scarbook.store.webhooks.url import checked_url


def webhook(url: str | None = None, *, remove: bool = False, options: Options = USUAL) -> None:
    """Set or show the Discord webhook, to which a running server posts the highlights."""
    context = Context(options)
    hook = context.campaign.webhook
    if remove:
        hook.remove()
        context.show({"removed": True}, ["Removed."])
        return
    if url and isinstance(context.backend, Local):
        url = checked_url(url, context.config.webhook_origins.split())
    state = hook.point_at(url) if url else hook.state()
    problem = f" {'Stopped' if state.stopped else 'Last problem'}: {state.problem}." if state.problem else ""
    context.show(state, [f"Announced up to entry {state.delivered}.{problem}"])
