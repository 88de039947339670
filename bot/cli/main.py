"""The command line. Each command imports only what it needs, as every worker loads this file."""

import gc
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from rules.errors import Refusal

app = typer.Typer(
    help="A game master for naval wargames played by post on Discord.",
    no_args_is_help=True,
    add_completion=False,
    # Its tracebacks would print local variables, the token among them.
    pretty_exceptions_enable=False,
)

Ruleset = Annotated[str, typer.Option(help="The game to play.")]
Scenario = Annotated[str | None, typer.Option(help="The game's first battle, if left out.")]
Options = Annotated[str, typer.Option(help="Changes to the scenario, such as limit=10.")]
Seed = Annotated[int | None, typer.Option(help="Fixes the dice, to play the same battle again.")]
Level = Annotated[str, typer.Option(help="How well the computer plays: easy, normal or hard.")]
Out = Annotated[Path, typer.Option(help="The folder for the maps.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Faces = Annotated[str | None, typer.Option(help="Faces rolled on a table, as 5,3,6.")]
Procedure = Annotated[str | None, typer.Argument(help="Leave it out to list them all.")]
Inputs = Annotated[list[str] | None, typer.Argument(help="name=value, or bare values in order.")]


@app.command()
def run(
    adopt: Annotated[
        bool, typer.Option("--adopt", help="Take over another Discord application's database.")
    ] = False,
) -> None:
    """Start the bot. Reads DISCORD_TOKEN and NAVARCH_DB from the environment or .env."""
    import asyncio

    from bot.cli.run import run_bot

    asyncio.run(run_bot(adopt))


@app.command()
def doctor(as_json: Json = False) -> None:
    """Check the settings, the database and the token, and print the invite link."""
    import asyncio

    from bot.cli.doctor import examine_all

    if not asyncio.run(examine_all(as_json)):
        raise typer.Exit(1)


@app.command()
def health(as_json: Json = False) -> None:
    """Exit 1 unless the running bot is connected, keeping time and delivering its posts."""
    from bot.cli.health import check_health

    if not check_health(as_json):
        raise typer.Exit(1)


@app.command()
def demo(
    ruleset: Ruleset = "ancient",
    scenario: Scenario = None,
    options: Options = "",
    level: Level = "normal",
    seed: Seed = None,
    out: Out = Path("maps"),
) -> None:
    """Watch two computer admirals: print each turn's post and write its map."""
    import asyncio

    from bot.cli.terminal import propose, sigterm_as_ctrl_c, watch

    with sigterm_as_ctrl_c():
        asyncio.run(watch(propose(ruleset, scenario, options, seed, level, show=True), out))


@app.command()
def play(
    ruleset: Ruleset = "ancient",
    scenario: Scenario = None,
    options: Options = "",
    side: Annotated[str, typer.Option(help="Your side.")] = "A",
    level: Level = "normal",
    seed: Seed = None,
    out: Out = Path("maps"),
) -> None:
    """Type orders against the computer, with no Discord."""
    from bot.cli.play import play_computer
    from bot.cli.terminal import propose

    play_computer(propose(ruleset, scenario, options, seed, level, side=side), out)


@app.command(context_settings={"ignore_unknown_options": True})
def roll(
    expression: Annotated[list[str], typer.Argument(help="The dice. Quote any >, <, ! or #.")],
    dice: Faces = None,
    as_json: Json = False,
) -> None:
    """Roll dice, such as: "2d6+1", d66, "4d6kh3" or "10d6 4+ save 5+".

    Limits: 200 characters, 1,000 dice at once, 1,000 sides, 50 repeats, brackets 10 deep,
    and 25,000 dice in all.
    """
    from bot.cli.roll import roll

    print(roll(" ".join(expression), dice, as_json))


@app.command(context_settings={"ignore_unknown_options": True})
def resolve(
    procedure: Procedure = None,
    inputs: Inputs = None,
    dice: Faces = None,
    as_json: Json = False,
) -> None:
    """Roll one dice rule, such as: ancient.ram quinquereme trireme"""
    from bot.cli import procedures

    print(procedures.resolve(procedure, " ".join(inputs or ()), dice, as_json))


@app.command(context_settings={"ignore_unknown_options": True})
def odds(procedure: Procedure = None, inputs: Inputs = None, as_json: Json = False) -> None:
    """The exact chances of one dice rule, or of a roll such as "10d6 4+"."""
    from rules.dice.notation.parse import is_notation

    if procedure and is_notation(procedure):
        from bot.cli import roll

        print(roll.odds(f"{procedure} {' '.join(inputs or ())}", as_json))
    else:
        from bot.cli import procedures

        print(procedures.odds(procedure, " ".join(inputs or ()), as_json))


@app.command()
def verify(
    file: Annotated[Path, typer.Argument(help="From /battle export, once the battle is over.")],
    digest: Annotated[str | None, typer.Option(help="The digest in its last post.")] = None,
    commitment: Annotated[
        list[str] | None, typer.Option(help="The SHA-256 in its first post.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Check every die of a finished battle, and every turn against its orders.

    Exits 0 if all of it holds, 1 if it was tampered with, 2 if it is no export, and 3 if it is
    unfinished or this release cannot replay it.
    """
    from bot.cli.verify import verify_file

    raise typer.Exit(verify_file(file, commitment or (), digest, as_json))


@app.command()
def backup(
    to: Annotated[Path | None, typer.Argument(help="Beside the database, if left out.")] = None,
    as_json: Json = False,
) -> None:
    """Copy the database, whole and consistent, even while the bot is running."""
    from bot.cli.backup import back_up

    print(back_up(to, as_json))


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(help="The backup. It is left as it is.")],
    as_json: Json = False,
) -> None:
    """Put a backup in the database's place, and keep what it replaces. Stop the bot first."""
    from bot.cli.backup import restore_backup

    print(restore_backup(file, as_json))


AnyRuleset = Annotated[str | None, typer.Option(help="Only this game.")]
fleet_app = typer.Typer(help="Fleet lists.", no_args_is_help=True)
app.add_typer(fleet_app, name="fleet")


@app.command()
def ship(
    name: Annotated[list[str] | None, typer.Argument(help="Leave it out to list them all.")] = None,
    compare: Annotated[str, typer.Option(help="A second class, to set beside it.")] = "",
    ruleset: AnyRuleset = None,
    out: Annotated[Path | None, typer.Option(help="A folder to write the card to.")] = None,
    as_json: Json = False,
) -> None:
    """Look up a class of ship, from a few letters of its name."""
    from bot.cli import fleets

    print(fleets.ship(" ".join(name or ()), compare, ruleset, out, as_json))


@fleet_app.command()
def check(
    file: Annotated[Path, typer.Argument(help="A list, table or builder's roster; - is stdin.")],
    ruleset: AnyRuleset = None,
    points: Annotated[float | None, typer.Option(min=0, help="The points limit.")] = None,
    as_json: Json = False,
) -> None:
    """Read a fleet, total its points and check its game's limits."""
    from bot.cli import fleets

    print(fleets.check(file, ruleset, points, as_json))


house_app = typer.Typer(help="House rules.", no_args_is_help=True)
app.add_typer(house_app, name="house")


@house_app.command("download")
def house_download(ruleset: Annotated[str, typer.Argument(help="A game, or criticals.")]) -> None:
    """Print a game's standard figures and scenarios as commented TOML."""
    from bot.cli import house_rules

    sys.stdout.buffer.write(house_rules.download(ruleset).encode())


@house_app.command("check")
def house_check(file: Path, ruleset: AnyRuleset = None, as_json: Json = False) -> None:
    """Check house rules as /house upload would, and list their problems or their changes."""
    from bot.cli import house_rules

    if not house_rules.check_file(file, ruleset, as_json):
        raise typer.Exit(1)


def main() -> None:
    # A console that cannot show 🎲 should still show the rest.
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(errors="replace")
    # Our arrays are small, and numpy's idle threads would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Most of a command is importing, which makes many objects and no garbage.
    gc.set_threshold(1_000_000)
    try:
        app()
    except Refusal as refusal:
        sys.exit(str(refusal))
    finally:
        # Or Python would walk through them all again as it exits.
        gc.freeze()
