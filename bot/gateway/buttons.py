"""Every button. Its `custom_id` says what it does and to which moment of which battle."""

import re
from functools import partial
from typing import Any, Self

import discord

from bot.faults import log_fault
from bot.features.battles import joining, lookups
from bot.features.battles.touch import controls
from bot.features.campaigns import actions as campaigning
from bot.features.campaigns import lookups as campaign_lookups
from bot.features.orders import actions
from bot.features.orders.form import open_form, stamp_in
from bot.gateway.answering import Work, answer
from bot.gateway.blocking import is_blocked
from bot.gateway.messages import CUSTOM_ID

_ACTIONS: dict[str, Work] = {
    "leave": actions.leave,
    "start": actions.start,
    "status": actions.status,
    "ready": actions.ready,
    "unready": actions.unready,
    "concede": actions.concede,
    "help": actions.how_to_play,
    "roster": lookups.roster,
    "report": partial(lookups.report, turn=None),
    "chart": campaign_lookups.chart,
    "squadrons": campaign_lookups.squadrons,
    "news": campaign_lookups.news,
    "menus": partial(actions.give_orders, text=None),
    "suggest": campaigning.suggest,
}


class Press(discord.ui.DynamicItem[discord.ui.Button[Any]], template=CUSTOM_ID):
    def __init__(self, match: re.Match[str]) -> None:
        super().__init__(discord.ui.Button(custom_id=match[0]))
        self.match = match

    @classmethod
    async def from_custom_id(
        cls,
        interaction: discord.Interaction[Any],
        item: discord.ui.Item[Any],
        match: re.Match[str],
        /,
    ) -> Self:
        return cls(match)

    async def interaction_check(self, interaction: discord.Interaction[Any], /) -> bool:
        return not is_blocked(interaction)

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        action, stamp = self.match["action"], stamp_in(self.match)
        # The library would only log an error here, with its message.
        try:
            if action == "orders":
                await open_form(interaction, stamp)
            elif action == "touch":
                await controls.open_panel(interaction, stamp)
            elif action == "join":
                work = partial(joining.press_join, side=self.match["about"])
                await answer(interaction, work, stamp)
            else:
                await answer(interaction, _ACTIONS[action], stamp)
        except Exception as error:
            log_fault(error, f"answering the {action} button")
