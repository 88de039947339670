"""**Look closer** and **Watch**, under a turn's post: one fight close up, or the turn in motion."""

from collections.abc import Sequence
from functools import partial

from bot.features.battles.history import film
from bot.features.battles.posts.report import fight_number, in_full
from bot.features.battles.seen_battle import SeenBattle
from bot.posts.markup import bold
from bot.posts.post import MOST_PICKS, Button, File, Menu, Pick, Post
from bot.referee.asker import Asker, Stamp
from bot.referee.referee import Referee
from bot.store.records import Snapshot
from rules.battle.story.fights import Fight, fights_of, is_loss, victim
from rules.errors import Refusal
from rules.words import listed

CLOSER, WATCH = "closer", "watch"
_TAKEN_BACK = "That turn has been taken back. The latest post shows the battle as it stands."
_REWOUND = "-# The battle has been rewound since that post. This is the turn as it now stands."


def menu(battle: SeenBattle, fights: Sequence[Fight], stamp: Stamp) -> Menu:
    picks = (
        Pick(_title(battle, fight), str(fight.number), _losses(battle, fight))
        for fight in fights[:MOST_PICKS]
    )
    return Menu("Look closer", CLOSER, tuple(picks), stamp=stamp)


def watch_button(stamp: Stamp) -> Button:
    return Button("Watch", WATCH, stamp=stamp)


def _title(battle: SeenBattle, fight: Fight) -> str:
    """A few ships have their names too."""
    names = [f"{code} {battle.table.ships[code].name}" for code in fight.ships]
    return f"{fight_number(fight.number)} {listed(names if len(names) <= 3 else fight.ships)}"


def _losses(battle: SeenBattle, fight: Fight) -> str:
    codes = dict.fromkeys(victim(event) for event in fight.news if is_loss(event))
    ships = (battle.table.ships[code] for code in codes)
    return ", ".join(f"{ship.code} {ship.fate}" for ship in ships if ship.fate)


async def _posted(referee: Referee, asker: Asker) -> tuple[Snapshot, int, str]:
    """The game, the step whose post was used, and a warning if it may have been played again."""
    assert asker.stamp
    snapshot = await referee.look(asker)
    if asker.stamp.step > snapshot.game.step:
        raise Refusal(_TAKEN_BACK)
    rewound = asker.stamp.rewinds != Stamp.of(snapshot.game).rewinds
    return snapshot, asker.stamp.step, _REWOUND if rewound else ""


async def close_up(referee: Referee, asker: Asker, number: int) -> Post:
    snapshot, posted, warning = await _posted(referee, asker)
    async with referee.store.read() as transaction:
        step = await transaction.games.step(snapshot.game.id, posted)
    battle = SeenBattle.of(referee, snapshot, snapshot.eyes_of(asker.user_id), step)
    post = await referee.workers.run(partial(_close_up, battle, number), urgent=True)
    return post.under(warning)


def _close_up(battle: SeenBattle, number: int) -> Post:
    scene = battle.scene()
    if not 1 <= number <= len(scene.clashes):
        raise Refusal(_TAKEN_BACK)
    clash, fight = scene.clashes[number - 1], fights_of(battle.table, battle.events())[number - 1]
    # Other fights' shots and blows are left out. Grapples and tows belong to none.
    elsewhere = {mark for other in scene.clashes for mark in other.marks}
    ties = (m for m in scene.marks if m.kind in ("grapple", "tow") and m not in elsewhere)
    shown = {
        "moment": f"turn {battle.played} · fight {number}",
        "close_up": clash,
        "clashes": (),
        "zones": (),
        "marks": (*clash.marks, *ties),
    }
    name = f"turn-{battle.played:02}-fight-{number}"
    lines = [
        battle.heading(f"turn {battle.played}"),
        bold(_title(battle, fight)),
        *in_full(battle.table, fight.events),
    ]
    picture = battle.draw(scene.model_copy(update=shown), f"{name}.png")
    return Post("\n".join(lines), (picture,), overflow=f"{name}.txt")


async def watch(referee: Referee, asker: Asker) -> Post:
    """The post's turn, as far as the post tells it."""
    snapshot, posted, warning = await _posted(referee, asker)
    game_id = snapshot.game.id
    async with referee.store.read() as transaction:
        turn = (await transaction.games.step(game_id, posted)).played
        if not turn:
            raise Refusal(_TAKEN_BACK)
        steps = [
            s for s in await transaction.games.steps_of_turn(game_id, turn) if s.number <= posted
        ]
        steps.insert(0, await transaction.games.step(game_id, steps[0].number - 1))
    # The public view, since a film is made to be passed round.
    battles = [SeenBattle.of(referee, snapshot, None, step) for step in steps]
    return (await referee.workers.run(partial(_film, battles))).under(warning)


def _film(battles: Sequence[SeenBattle]) -> Post:
    last = battles[-1]
    gif, _ = film(battles)
    alt = f"An animation of turn {last.played} of {last.name}."
    file = File(f"replay-{last.played:02}.gif", gif, alt)
    return Post(last.heading(f"replay of turn {last.played}"), (file,))
