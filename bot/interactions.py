"""Answering an interaction, and the buttons under the answers."""

import asyncio
import logging
import re
from collections.abc import Callable
from functools import partial
from typing import Any, Self, cast

import discord
from discord import ui

from scarbook.bot import playing
from scarbook.bot.client import Bot
from scarbook.bot.member import Member
from scarbook.bot.replies import Button, ButtonAction, Message, Reply, plain
from scarbook.bot.rolls import wanted_roll
from scarbook.domain.errors import ScarbookError
from scarbook.projections.sheets.queries import WantedRoll
from scarbook.store.webhooks.text import cut

Interaction = discord.Interaction[Bot]
_log = logging.getLogger(__name__)
_STYLES = {"roll": discord.ButtonStyle.primary, "accept": discord.ButtonStyle.success}


async def answer(interaction: Interaction, work: Callable[[Member], Reply]) -> None:
    """The answer itself is always private, because Discord shows what was typed to whoever can see the answer."""
    try:
        await interaction.response.defer(ephemeral=True, thinking=True)  # Discord waits only three seconds
    except discord.HTTPException as error:
        # It was answered before, or came too late and Discord has told the member that it failed.
        _log.warning("an interaction was left undone: %s", error)
        return
    reply = await asyncio.to_thread(_reply_of, work, interaction.client.member_in(interaction))
    channel, private = interaction.client.get_partial_messageable(interaction.channel_id or 0), reply.private
    try:
        for number, message in enumerate(reply.public):
            await channel.send(nonce=f"{interaction.id}-{number}", **_sendable(message))  # Discord posts a nonce once
    except discord.HTTPException as error:
        private = plain([f"That is done, but Discord would not post it in the channel: {error.text}"]) + private
    for message in private or plain(["Posted in the channel."]):
        await interaction.followup.send(ephemeral=True, **_sendable(message))


def _reply_of(work: Callable[[Member], Reply], member: Member) -> Reply:
    try:
        return work(member)
    except ScarbookError as error:
        return _refusal(error)
    except Exception:
        _log.exception("an interaction failed")
        return Reply(plain(["Something went wrong in Scarbook; the bot's log has the details."]))


def _refusal(error: ScarbookError) -> Reply:
    return Reply(plain([f"Not done: {error}"]))


def _sendable(message: Message) -> dict[str, Any]:
    fields: dict[str, Any] = {"content": message.content, "suppress_embeds": True}
    if message.buttons:
        fields["view"] = view = ui.View(timeout=None)
        for button in message.buttons:
            view.add_item(ActionButton(button))
    return fields


class ActionButton(ui.DynamicItem[ui.Button[ui.View]], template=r"(?P<action>roll|accept|decline):(?P<subject>\w+)"):
    """Its id says all that it does, so it still works after the bot is restarted."""

    def __init__(self, button: Button) -> None:
        style = _STYLES.get(button.action, discord.ButtonStyle.secondary)
        super().__init__(
            ui.Button(label=cut(button.label, 80), style=style, custom_id=f"{button.action}:{button.subject}")
        )
        self._button = button

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: ui.Item[Any], match: re.Match[str], /
    ) -> Self:
        return cls(Button(cast(ButtonAction, match["action"]), match["subject"], match["action"]))

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        subject = self._button.subject
        match self._button.action:
            case "accept":
                await answer(interaction, partial(playing.accept, id=subject))
            case "decline":
                await answer(interaction, partial(playing.decline, id=subject))
            case "roll":
                await _ask_for_roll(interaction, subject)


async def _ask_for_roll(interaction: Interaction, subject: str) -> None:
    try:
        roll = await asyncio.to_thread(wanted_roll, interaction.client.member_in(interaction), subject)
    except ScarbookError as error:
        await interaction.response.send_message(_refusal(error).private[0].content, ephemeral=True)
    else:
        await interaction.response.send_modal(RollForm(roll, subject))


class RollForm(ui.Modal):
    def __init__(self, roll: WantedRoll, subject: str) -> None:
        super().__init__(title=cut(f"{roll.name}, for #{roll.entry}", 45), timeout=3600)
        hint = ", or ".join([*roll.offers, "leave it empty for Scarbook to roll"]) if roll.die else "A number"
        self._subject = subject
        self._values: ui.TextInput[Self] = ui.TextInput(placeholder=cut(hint, 100), required=not roll.die)
        self.add_item(
            ui.Label(
                text=cut(f"What the dice showed ({roll.die})" if roll.die else roll.why, 45), component=self._values
            )
        )

    async def on_submit(self, interaction: discord.Interaction[Any]) -> None:
        def fill(member: Member) -> Reply:
            return playing.fill(member, wanted_roll(member, self._subject), self._values.value)

        await answer(interaction, fill)
