"""`/house class`, `/house table`, `/house scenario` and `/house add`, as a manager uses them."""

from tests.bot.features.house_rules.test_houses import boss, elsewhere, upload  # noqa: F401
from tests.rules.house import typed


async def ship(where, name):
    return (await where.ann.command(where.channel, "ship", name=name)).text


async def rule(where, topic):
    return (await where.ann.command(where.channel, "rules", topic=topic)).text


async def test_a_class_is_typed_mended_shown_saved_and_passed_on(club, boss, elsewhere):  # noqa: F811
    options = {"ruleset": "manowar", "like": "greatship", "name": "Ghostship"}
    form = (await boss.command(club.channel, "house class", **options)).form
    assert form.labels == ["Name", "Figures", "Weapons", "Locations", "Look"]
    name, figures, *rest = typed.GHOSTSHIP
    slip = figures.replace("Crew: 5", "Crew: 50")
    shown = (await boss.submit(form, name, slip, *rest)).message
    assert "Figures, line 5" in shown.text and list(shown.buttons) == ["Edit"]

    form = (await boss.click(shown, "Edit")).form
    assert form.values == [name, slip, *rest]
    await boss.submit(form, *typed.GHOSTSHIP)
    assert (
        "Not saved yet" in shown.text and "aft mast: 2" in shown.text and "ship.png" in shown.files
    )
    assert "aft mast" not in await ship(club, "ghostship")
    await boss.click(shown, "Save")
    assert "Saved" in shown.text and "aft mast: 2" in await ship(club, "ghostship")
    assert "the ghostship. Race: Undead" in await rule(club, "manowar 1.3")

    file = (await club.ask(club.ann, "house download", ruleset="manowar", race="undead")).files
    theirs = elsewhere.channel.guild.member("Chief", manager=True)
    await upload(elsewhere, theirs, 'game = "manowar"\nextra_card = 30')
    offered = await elsewhere.ask(theirs, "house add", file=next(iter(file.items())))
    await theirs.click(offered, "Save")
    assert "aft mast: 2" in await ship(elsewhere, "ghostship")
    assert "**manowar**: 2 changes" in (await elsewhere.ask(theirs, "house show")).text


async def test_a_table_is_saved_over_later_changes_and_only_by_a_manager(club, boss):  # noqa: F811
    options = {"ruleset": "manowar", "table": "blaze"}
    assert "Manage Server" in (await club.ask(club.ann, "house table", **options)).text
    form = (await boss.command(club.channel, "house table", **options)).form
    assert form.values == ["1-2: spreads\n3-4: burns\n5+: out"]
    shown = (await boss.submit(form, "1: spreads\n2-6: out")).message
    await upload(club, boss, 'game = "manowar"\nextra_card = 30')
    boss.permissions.manage_guild = False
    assert "Manage Server" in (await boss.click(shown, "Save")).text
    boss.permissions.manage_guild = True
    await boss.click(shown, "Save")
    assert "The blaze table is 1: spreads; 2+: out" in await rule(club, "manowar 6.7")
    assert "30 (was 25)" in await rule(club, "manowar 1.7")


async def test_a_scenario_is_pictured_saved_and_fought_for_its_objective(club, boss):  # noqa: F811
    await club.ask(boss, "fleet new", ruleset="ancient", name="Rome", ships="3 triremes")
    options = {"ruleset": "ancient", "win": "A escapes", "west": "Rome"}
    form = (await boss.command(club.channel, "house scenario", **options)).form
    _, _, rome, _, terms = form.values
    texts = ("The run", "**@everyone** flees.", rome, "Fleet: {Tyre}\n2 biremes", terms)
    shown = (await boss.submit(form, *texts)).message
    assert "scenario.png" in shown.files and "\\@everyone" in shown.text
    await boss.click(shown, "Save")
    post = await club.begin(scenario="the-run")
    assert "Rome must `withdraw` 6 points of ships by the east edge" in post.text
    assert "{Tyre} must prevent it" in post.text
    assert "has got 0 points away, and needs 6" in (await club.ask(club.ann, "roster")).text
