"""A correction that waits for the opponent's consent."""

import json
import sqlite3
from contextlib import closing


async def crew(postal):
    return json.loads((await postal.look()).step.state)["table"]["ships"]["A1"]["crew"]


async def test_the_opponent_is_shown_what_a_correction_will_do(postal):
    await postal.begin()
    assert "from 0 to 200" in await postal.says(postal.ann, "gm correct", text="A1 crew=900")
    await postal.says(postal.ann, "gm correct", text="A1 crew=+3; B1, B2 sunk")
    asked = postal.last
    assert "A1 is corrected: crew 20 → 23. B1 is corrected: fate none → sunk." in asked.content
    assert await crew(postal) == 20
    await postal.press(postal.bob, asked, "Agree")
    assert await crew(postal) == 23


async def test_a_request_stored_by_the_first_release_keeps_its_meaning(postal, tmp_path):
    await postal.begin()
    await postal.says(postal.ann, "gm correct", text="A1 crew=+3")
    with closing(sqlite3.connect(tmp_path / "navarch.db")) as database, database:
        database.execute("UPDATE motions SET request = json_remove(request, '$.by_fields')")
    await postal.press(postal.bob, postal.last, "Agree")
    assert await crew(postal) == 3
    assert (await postal.look()).step.orders == {"gm": "A1 crew=+3"}
