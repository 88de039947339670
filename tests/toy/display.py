"""What players see: the boats, the score and the preview."""

from functools import partial

from rules.battle.display.mapping import plain_figure
from rules.battle.display.outlook import Rehearsal, if_steady
from rules.battle.display.scene import Silhouette
from rules.dice.procedure import Inputs
from rules.words import counted, percent
from tests.toy import play

SILHOUETTE = Silhouette(build="longship", oars=2)


def figure(view, boat):
    strength = 1 - boat.holes / view.book.classes[boat.kind].planks
    return plain_figure(view.table, boat, silhouette=SILHOUETTE, strength=strength)


def condition(view, boat):
    return f"{boat.kind}, {boat.fate or ('holed' if boat.holes else 'sound')}"


def sheet(view, boat):
    kind = view.book.classes[boat.kind]
    return [f"Moves {counted(kind.speed, 'yard')}. Sinks with {counted(kind.planks, 'hole')}."]


def score(view, side):
    return view.book.scoring.score(view.table, side)


def standing(view, side):
    return f"has lost {counted(view.book.scoring.lost(view.table, side), 'point')}"


def terms(view):
    return view.book.scoring.terms(view.table)


def foresee(view, orders):
    table, courses = view.table, play.set_courses(view, orders)
    rehearsal = Rehearsal(table, view.side, orders, courses, partial(play.move, table))
    rehearsal.foul()
    chance = percent(play.sling.odds(Inputs(), view.book).of(lambda shot: shot.hit))
    for boat in rehearsal.after.in_play(view.side):
        rehearsal.plan(boat)
        if target := play.target_of(rehearsal.after, view.book, boat):
            told = f"slings at {target.code} {if_steady(target)}: {chance} to hit"
            rehearsal.sight.expect(boat.code, told)
    return rehearsal.sight
