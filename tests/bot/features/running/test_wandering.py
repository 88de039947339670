"""Seeded random commands from everyone at once, and what must hold after each."""

import os
from random import Random

import pytest

from bot.archive.export import read_export
from bot.archive.verify import verify
from rules.catalogue import rulesets
from tests.sampling import seeds

BATTLES = [
    {"ruleset": "ancient", "seats": 2, "silent": "computer"},
    {"ruleset": "ancient", "options": "deploy=players", "deadline": "21:00 UTC"},
    {"ruleset": "manowar", "options": "turns=alternating", "side": "umpire"},
    {"ruleset": "trierarch", "options": "turns=alternating deploy=players", "seats": 2},
    {"ruleset": "medieval", "opponent": "computer", "seats": 2},
]
# Each side's orders hold a figure that the other must never read.
MARKS = {"A": "11.37", "B": "12.73"}
SEEDS = range(int(os.environ.get("WANDERINGS", "1")))


class Wanderers:
    def __init__(self, postal, chance):
        self.postal, self.chance = postal, chance
        others = postal.guild.member("Dan"), postal.guild.member("Eve", manager=True)
        self.people = [postal.ann, postal.bob, postal.cat, *others]
        self.sides, self.heard = {}, []

    async def begin(self, battle):
        await self.says(self.postal.ann, "battle new", **battle)
        for member in self.people[1:4]:
            await self.says(member, "battle join")

    async def says(self, member, command, **options):
        reply = await self.postal.club.ask(member, command, **options)
        await self.postal.quiet()
        self.heard.append((member, reply.text + str(reply.files)))
        return reply

    async def confirms(self, member, command):
        asked = await self.says(member, command)
        for label in list(asked.buttons):
            self.heard.append((member, (await self.postal.press(member, asked, label)).text))

    async def act(self, now):
        pick = self.chance.choice
        anyone, other = pick(self.people), pick(self.people)
        seated = [each for each in self.people if now.seat_of(each.id)]
        player, side = pick(seated), pick("AB")
        master = pick([p for p in self.people if p.id == now.game.master_id] + self.people[-1:])
        ship = pick(now.units(now.seat_of(player.id)) or ["A1"])
        order = "all centre" if now.deploying else f"{ship} to {MARKS[now.side_of(player.id)]},9"
        acts = [
            *[(player, "orders", {"text": order, "ready": True})] * 5,
            *[(player, "ready", {})] * 3,
            (player, "orders", {"text": order}),
            (player, "unready", {}),
            (player, "team give", {"ships": ship, "to": pick(seated)}),
            (player, "time extend", {"by": "1 day"}),
            (player, pick(["time pause", "time away"]), {"length": "3 days"}),
            (player, pick(["time resume", "time back", "battle start"]), {}),
            (anyone, "battle join", {}),
            (anyone, pick(["orders", "team drafts", "battle export", "battle status"]), {}),
            (master, pick(["gm pause", "gm resume", "gm resume"]), {}),
            (master, pick(["gm rewind", "gm resolve"]), {}),
            (master, "gm correct", {"text": f"{ship} {pick(['fate=sunk', 'heading=10'])}"}),
            (master, "gm replace", {"player": player, "with": pick([other, master, None])}),
            (master, "gm seat", {"player": other, "side": side}),
            (master, "gm computer", {"player": player}),
            (master, "gm orders", {"player": player, "text": "all hold"}),
            (master, "gm handover", {"to": other}),
        ]
        luck, last = self.chance.random(), self.postal.last
        if "Agree" in last.buttons and luck < 0.7:
            await self.postal.press(player, last, "Agree")
        elif luck < 0.15:
            await self.waits(now)
        elif luck < 0.19 and seated[1:]:
            await self.confirms(pick([player, master]), pick(["battle leave", "forget-me"]))
        else:
            member, command, options = pick(acts)
            await self.says(member, command, **options)

    async def waits(self, before):
        """No further than the next deadline, which makes one player's move at most."""
        clock, postal = before.clock, self.postal
        await postal.wait(
            ((clock.deadline or 0) - postal.hourglass.now) / 3600 if clock.deadline else 80
        )
        after = await postal.look()
        for old, new in zip(before.seats, after.seats, strict=True):
            if clock.deadline and new.misses > old.misses:
                assert old in before.silent and new.misses == old.misses + 1

    def check(self, now):
        for seat in now.seats:
            assert (
                seat.user_id is None or self.sides.setdefault(seat.user_id, seat.side) == seat.side
            )
        public = [(None, message.text) for message in self.postal.club.channel.messages]
        for member, text in self.heard + public:
            assert "(reference" not in text and "<@0>" not in text
            if now.game.live:
                mine = member and self.sides.get(member.id)
                assert now.game.secret not in text
                assert not any(f"to {mark},9" in text for s, mark in MARKS.items() if s != mine)
        self.heard.clear()
        if now.game.live:
            assert not now.due and (now.clock.deadline or now.clock.paused or now.vacant)
            for side, owed in now.step.owes.items():
                assert sorted(u for s in now.team(side) for u in now.units(s)) == sorted(owed)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("battle", range(len(BATTLES)))
async def test_no_run_of_commands_leaks_stalls_or_spoils_the_export(postal, battle, seed):
    crowd = Wanderers(postal, Random(f"{battle} {seed}"))
    await crowd.begin(BATTLES[battle])
    for _ in seeds(25, 40):
        crowd.check(now := await postal.look())
        if not now.game.live:
            break
        await crowd.act(now)
    await crowd.confirms(crowd.people[-1], "gm end")
    # A manager who has taken a seat needs the other players' consent.
    asked = postal.last
    for member in crowd.people:
        if (await postal.look()).game.live:
            await postal.press(member, asked, "Agree")
    now = await postal.look()
    (data,) = (await crowd.says(postal.cat, "battle export")).files.values()
    verdict = verify(read_export(data), rulesets())
    assert (verdict.tampered, verdict.replayed) == (None, now.game.step)
    if now.step.played and seed + battle >= 4:
        assert (await crowd.says(postal.cat, "battle replay", turn=1)).files
    await crowd.says(postal.cat, "gm log")
    crowd.check(now)


@pytest.mark.parametrize("battle", BATTLES[1:])
async def test_a_rewind_and_the_same_drafts_play_the_same_turns(postal, battle):
    crowd = Wanderers(postal, None)
    await crowd.begin(battle)
    first, played = (await postal.look()).step.number, []
    for again in (False, True):
        while (now := await postal.look()).step.turn == 1:
            member = next(each for each in crowd.people if each.id == now.waiting[0].user_id)
            if again and now.step.number == first:
                await crowd.says(member, "ready")
            else:
                order = "all centre" if now.deploying else "all ahead full"
                await crowd.says(member, "orders", text=order)
                await crowd.says(member, "ready")
        played.append((now.step.orders, now.step.events, now.step.state))
        turn = 0 if now.game.summary.deploys else 1
        assert "has rewound" in (await crowd.says(crowd.people[-1], "gm rewind", turn=turn)).text
    assert played[0] == played[1]
