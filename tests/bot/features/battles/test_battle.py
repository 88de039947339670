"""Whole battles, through the real client."""

import hashlib
import io
import re

from PIL import Image

from bot.referee.asker import Asker
from render.map.frame import SHAPES
from rules.battle.scenario import Scenario
from rules.catalogue import rulesets


async def enemies(club, member, side):
    roster = (await club.ask(member, "roster")).text
    return re.findall(rf"\*\*({side}\d+) [^*]+\*\*: [\w ]+, crew", roster)


async def test_two_players_fight_to_the_end(club):
    ann, bob = club.ann, club.bob
    await club.ask(ann, "battle new", ruleset="ancient")
    lobby = await club.channel.next_message()
    assert "3 triremes" in lobby.content
    assert "Corinth" in (await bob.click(lobby, "Join Corinth")).content
    post = opening = await club.post(0)
    turn = 0
    while "Orders" in post.buttons:
        turn += 1
        assert post.pings == {ann.id, bob.id}
        form = (await ann.click(post, "Orders")).form
        preview = await ann.submit(form, f"all attack {(await enemies(club, ann, 'B'))[0]}")
        assert preview.ephemeral and "not posted" in preview.content and preview.files
        await ann.click(preview, "Post orders")
        await club.ask(bob, "orders", text=f"all attack {(await enemies(club, bob, 'A'))[0]}")
        await club.ask(bob, "ready")
        post = await club.post(turn)
        ((name, png),) = post.files.items()
        assert name == f"turn-{turn:02}.png"
        assert Image.open(io.BytesIO(png)).size in [shape[2:] for shape in SHAPES]
        assert f"after turn {turn}" in post.alt_texts[name]
    assert re.search("wins|drawn", post.content)
    assert len(club.channel.messages) == turn + 2
    secret = re.search(r"Dice secret: `(\w+)`", post.content)[1]
    assert hashlib.sha256(secret.encode()).hexdigest() in opening.content
    assert "over" in (await club.ask(ann, "ready")).content
    assert "over" in (await club.ask(club.cat, "battle status")).content
    assert "is open" in (await club.ask(bob, "battle new", ruleset="ancient")).content


async def test_against_the_computer_the_turn_is_played_when_the_player_is_ready(club):
    opening = await club.begin(opponent="computer", side="B", options="limit=2")
    assert opening.pings == {club.ann.id}
    assert "no new orders" in (await club.ask(club.ann, "ready")).content
    await club.post(1)
    report = await club.ask(club.ann, "battle report")
    assert "A1 Argo** moves" in report.text and "B1" not in report.text
    await club.ask(club.ann, "ready")
    assert "Night falls after turn 2" in (await club.post(2)).content


async def test_the_post_shows_who_is_ready_and_pings_nobody_again(club):
    post = await club.begin()
    await club.ask(club.ann, "orders", text="A1 ahead 4", ready=True)
    await club.server.until(lambda: f"Ready: <@{club.ann.id}>" in post.content)
    assert f"Waiting for <@{club.bob.id}>." in post.content
    assert list(post.files) == ["turn-00.png"]
    await club.ask(club.ann, "unready")
    await club.server.until(lambda: "Ready" not in post.content)
    await club.play(1)
    await club.server.until(lambda: "Waiting" not in post.content)
    assert "Orders" not in post.buttons
    assert len(club.channel.messages) == 3


async def test_conceding_asks_first(club):
    await club.begin()
    asked = await club.ask(club.bob, "battle concede")
    assert "turn 1 is open" in (await club.ask(club.ann, "battle status")).content
    await club.bob.click(asked, "Concede")
    end = await club.channel.next_message(lambda m: "concedes" in m.content)
    assert "**Corinth (B)** concedes. **Athens (A)** wins!" in end.content
    assert "Dice secret" in end.content


def sixty_ships():
    def fleet(name, edge, x, heading):
        ships = [
            {
                "name": f"{name} the {n}th",
                "class": "trireme",
                "at": (x, n * 1.2),
                "heading": heading,
            }
            for n in range(1, 31)
        ]
        return {"name": name, "edge": edge, "ships": ships}

    fleets = {"A": fleet("Red", "west", 15, 90), "B": fleet("Blue", "east", 21, 270)}
    chart = {"width": 36, "height": 38}
    return Scenario.model_validate(
        {"title": "Sixty", "story": "", "chart": chart, "fleets": fleets}
    )


async def test_a_sixty_ship_turn_fits_and_loses_no_line(club, referee, monkeypatch):
    monkeypatch.setitem(rulesets()["ancient"].scenarios, "sixty", sixty_ships())
    await club.begin(scenario="sixty")
    preview = await club.ask(club.ann, "orders", text="all ahead 4, always grapple")
    shown = preview.text + b"".join(preview.files.get(n, b"") for n in ["preview.txt"]).decode()
    assert all(re.search(rf"\bA{n}\b", shown) for n in range(1, 31))
    post = await club.play(1, "all ahead 4", "all ahead 4")
    assert "lesser fights in the full report" in post.content
    report = (await club.ann.click(post, "Full report")).files["report-01.txt"].decode()
    snapshot = await referee.look(Asker(0, club.channel.id, 0))
    events = referee.position(snapshot).events("A")
    assert len(events) > 200
    assert sum(line.startswith("- ") for line in report.splitlines()) == len(events)
    assert report[report.index("①") :].count("🎲") == sum(len(event.rolls) for event in events)
    roster = await club.ask(club.cat, "roster")
    assert "B30 Blue" in roster.text
    assert len(await club.cat.autocomplete(club.channel, "roster", "ship", "")) == 25
