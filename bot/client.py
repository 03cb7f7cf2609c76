"""The connection to Discord. It goes outwards, so the machine needs no open port."""

from collections.abc import Iterable

import discord
from discord import app_commands

from scarbook.bot.member import Member
from scarbook.store import Scarbook


class Bot(discord.Client):
    def __init__(self, book: Scarbook, gms: Iterable[int]) -> None:
        # Interactions need no intent, so the bot is never sent the channel's messages.
        super().__init__(intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none())
        self.book, self._gms = book, set(gms)
        self.tree = app_commands.CommandTree(self, allowed_contexts=app_commands.AppCommandContext(guild=True))

    async def setup_hook(self) -> None:
        assert self.application
        team = self.application.team
        self._gms.add(team.owner_id or 0 if team else self.application.owner.id)
        await self.tree.sync()

    def invitation(self) -> str:
        """The link that adds the bot to a Discord server."""
        needs = discord.Permissions(view_channel=True, send_messages=True, send_messages_in_threads=True)
        return discord.utils.oauth_url(self.application_id or 0, permissions=needs)

    def member_in(self, interaction: discord.Interaction[Bot]) -> Member:
        return Member(
            book=self.book,
            channel=interaction.channel_id or 0,
            id=interaction.user.id,
            name=interaction.user.display_name,
            runs_the_bot=interaction.user.id in self._gms,
            interaction=interaction.id,
        )
