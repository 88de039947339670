"""Preview a faction's draft: play it as far as needs no dice or secrets, and describe it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.campaign.preparing import end_of_season, prepare
from rules.campaign.season import Season, named
from rules.campaign.state import Squadron, War, tally
from rules.campaign.view import View
from rules.words import counted, listed


@dataclass(frozen=True)
class Preview:
    # With the squadrons as they will set out.
    view: View
    # {A} stands for a faction.
    lines: list[str]
    warnings: list[str]


def preview(view: View, draft: str) -> Preview:
    faction = view.mine.model_copy(deep=True, update={"gold": view.purse})
    season = Season(War(board=view.board, factions={faction.side: faction}), view.book)
    merges = prepare(season, view, draft)
    lines = [event.text for event in season.events if event.kind != "lapse"]
    warnings = [event.text for event in season.events if event.kind == "lapse"]
    for code, squadron in faction.squadrons.items():
        lines.append(intention(view, squadron))
        warnings += _dangers(view, squadron)
        if host := faction.squadrons.get(merges.get(code, "")):
            if end_of_season(season, squadron) == end_of_season(season, host):
                lines.append(f"{code} then joins {host.code}.")
            else:
                warnings.append(
                    f"{code} ends the season apart from {host.code}, so cannot join it."
                )
    if not faction.squadrons:
        lines.append("You have no ships at sea. " + _way_back(view))
    later = ", counting this season's pay" if view.board.open_battles else ""
    lines.append(f"That leaves {faction.gold} of {view.purse} gold{later}.")
    return Preview(replace(view, faction=faction), lines, warnings)


def _way_back(view: View) -> str:
    if view.board.open_ports(view.mine.side):
        return "Build some, and they can sail next season."
    return "You can build again once a blockade is lifted."


def intention(view: View, squadron: Squadron) -> str:
    """What a squadron will do this season, in words."""
    course, speed = squadron.course, view.book.figures.speed
    doing = f"stays at {squadron.at}"
    if course:
        by = f" by way of {listed(course[:-1])}" if len(course) > 1 else ""
        doing = f"sails from {squadron.at} to {course[-1]}{by}"
        if len(course) > speed:
            seasons = counted(-(-len(course) // speed), "season")
            doing += f" ({seasons}: {course[speed - 1]} in the first)"
    port = view.book.theatre.places[squadron.goal].port
    free = port and squadron.goal not in view.board.owners
    if squadron.stance == "fight" and (free or squadron.blockade):
        doing += " to take it" if free else " to blockade it"
    stance = "fights if it meets an enemy" if squadron.stance == "fight" else "avoids battle"
    return f"{squadron.label} ({counted(len(squadron.ships), 'ship')}) {doing}, and {stance}."


def _dangers(view: View, squadron: Squadron) -> Iterator[str]:
    code, goal = squadron.code, squadron.goal
    for sighting in view.sightings:
        if sighting.at in (squadron.course[: view.book.figures.speed] or [squadron.at]):
            ships = tally(sighting.designs)
            yield f"{code} may meet {named(sighting.side)} at {sighting.at}: {ships}."
    owner = view.board.owners.get(goal)
    if view.book.theatre.places[goal].port and owner != squadron.side:
        if squadron.stance == "avoid":
            yield f"{code} can neither take nor blockade {goal} while it avoids battle."
        elif owner and not squadron.blockade:
            yield f"{code} will only lie off {goal}. To take it, order “{code} blockade {goal}”."
        elif len(squadron.ships) < (needs := view.book.needs(goal)):
            yield f"It takes {needs} ships to win or blockade {goal}: {code} is too few alone."
        elif owner and goal in view.book.homes.values():
            yield f"{goal} is a home port: a blockade shuts it, but it never falls."
