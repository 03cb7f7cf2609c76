"""Running the Discord bot."""

from importlib.util import find_spec

from pydantic import SecretStr

from scarbook.domain.errors import Malformed, Unavailable
from scarbook.store import Scarbook
from scarbook.store.config import Config
lazy from scarbook.bot.run import run_bot


class _BotConfig(Config):
    discord_token: SecretStr | None = None


def bot(*, gm: list[int] | None = None) -> None:
    """Play from Discord. The bot's token is SCARBOOK_DISCORD_TOKEN: see docs/gm/discord.md.

    Parameters
    ----------
    gm
        A Discord user's id. Like the application's owner, they may bind channels and are GM of every campaign.
    """
    config = _BotConfig()
    if not find_spec("discord"):
        raise Unavailable("the bot needs the discord extra; in Scarbook's folder, run: pip install -e '.[discord]'")
    if not config.discord_token:
        raise Malformed("is required: the token of a bot, from Discord's developer portal", "SCARBOOK_DISCORD_TOKEN")
    if config.url:
        raise Malformed("is not for the bot, which opens the database itself: set SCARBOOK_DB", "SCARBOOK_URL")
    with Scarbook(config.db) as book:
        run_bot(book, config.discord_token.get_secret_value(), gm or ())
