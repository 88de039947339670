"""Uses commands and controls as a player would, and notes how long each answer took."""

import asyncio
import re
import time
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from bot.gateway.control_ids import read_id
from tests.bench.tours.child import REFUSED
from tests.bot.harness import processes

# No walk presses more of one route's controls than this.
MOST_OF_A_ROUTE = 25


class Timing(NamedTuple):
    what: str
    case: str
    large: bool
    wait: float
    # The processor time of the bot and its workers. Other work on the machine changes it less.
    work: float
    # The most that any one of those processes held meanwhile.
    megabytes: float = 0


def route_of(custom_id):
    return read_id(custom_id)[0].split(":")[0]


def _worked(pid):
    total = 0
    for each in processes(pid):
        stat = Path(f"/proc/{each}/stat").read_text().split()
        total += int(stat[13]) + int(stat[14])
    return total / 100


def _running(pid):
    """A process that is kept waiting for a core gains no time, but is not at rest."""
    return any(Path(f"/proc/{each}/stat").read_text().split()[2] == "R" for each in processes(pid))


def _peak(pid):
    """In megabytes, since this was last asked."""
    peaks = []
    for each in processes(pid):
        peaks.append(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{each}/status").read_text())[1])
        Path(f"/proc/{each}/clear_refs").write_text("5")
    return max(map(int, peaks)) * 1024 / 1e6


class Tourist:
    """One channel of a server of its own. Ann manages the server."""

    def __init__(self, server, case, large, timings):
        self.server, self.case, self.large, self.timings = server, case, large, timings
        self.guild = server.new_guild()
        self.channel = self.guild.channel()
        self.channel.permissions.create_public_threads = True
        self.ann = self.guild.member("Ann", manager=True)
        self.bob, self.cat = self.guild.member("Bob"), self.guild.member("Cat")
        self.umpire = self.guild.member("Una", manager=True)
        self.pid, self.refusals, self._tried = 0, [], set()

    async def rest(self):
        """Wait out the posts that the last command set off, or this one would pay for them."""
        before = -1
        while (now := _worked(self.pid)) != before or _running(self.pid):
            before = now
            await asyncio.sleep(0.1)
        return now

    async def timed(self, what, act):
        worked, _, began = await self.rest(), _peak(self.pid), time.monotonic()
        reply = await act
        wait, work = time.monotonic() - began, _worked(self.pid) - worked
        said = reply.content if getattr(reply, "messages", None) else ""
        if said.startswith(REFUSED):
            self.refusals.append(f"{what}, {self.case}: {said[:200]}")
        else:
            self.timings.append(Timing(what, self.case, self.large, wait, work, _peak(self.pid)))
        return reply

    async def say(self, member, command, note="", /, **options):
        act = member.command(self.channel, command, **options)
        return await self.timed(f"/{command} {note}".strip(), act)

    async def press(self, member, message, label):
        route = route_of(message.buttons[label].custom_id)
        return await self.timed(f"{route}: {_plain(label)}", member.click(message, label))

    async def pick(self, member, reply, value):
        message = reply.messages[-1]
        menus = enumerate(message.selects)
        number = next(n for n, menu in menus if any(o["value"] == value for o in menu["options"]))
        return await member.select(message, [value], menu=number)

    async def fill(self, member, opened, *values):
        form = opened.form
        return await self.timed(f"{route_of(form.custom_id)}: (form)", member.submit(form, *values))

    async def latest(self, label):
        """The newest message in the channel with this button."""
        await self.rest()
        return next(m for m in reversed(self.channel.messages) if label in m.buttons)

    async def fixture(self, players):
        """The thread of a campaign's or a league's battle, and who is fighting it."""
        await self.rest()
        thread = self.guild.active_threads[0]
        told = "".join(each.text for each in thread.messages)
        return thread, [each for each in players if each.mention in told]

    async def walk(self, member, *replies, avoid=(), typed=None):
        """Use every kind of control that can be reached from these, once.

        `avoid` has labels and routes. `typed` has the text for a form, by its route.
        """
        messages = [m for each in replies for m in getattr(each, "messages", [each])]
        uses = Counter()
        while control := self._untried(member, messages, avoid, uses):
            reply = await self.timed(*control)
            if reply.form:
                values = (typed or {}).get(route_of(reply.form.custom_id), ())
                boxes = zip(reply.form.inputs, reply.form.values, strict=True)
                if not values and any(box.get("required") and not text for box, text in boxes):
                    continue
                reply = await self.fill(member, reply, *values)
            messages += reply.messages

    def _untried(self, member, messages, avoid, uses):
        for message in (each for each in reversed(messages) if each.visible_to(member)):
            for route, label, use in _controls(member, message):
                what = f"{route}: {_plain(label)}"
                barred = route in avoid or label in avoid or uses[route] == MOST_OF_A_ROUTE
                if what not in self._tried and not barred:
                    self._tried.add(what)
                    uses[route] += 1
                    return what, use()
        return None


def _controls(member, message):
    for number, menu in enumerate(message.selects):
        if menu.get("options") and not menu.get("disabled"):
            least = max(menu.get("min_values", 1), 1)
            picked = [option["value"] for option in menu["options"][:least]]
            yield (
                route_of(menu["custom_id"]),
                menu.get("placeholder", "(menu)"),
                lambda n=number, picked=picked: member.select(message, picked, menu=n),
            )
    for label, button in message.buttons.items():
        if button.custom_id and not button.disabled:
            yield route_of(button.custom_id), label, lambda at=label: member.click(message, at)


def _plain(label):
    """Buttons that differ only by a number or a ship are one kind."""
    return re.sub(r"[A-F]?\d+", "N", label)[:30]
