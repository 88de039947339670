import json

from typer.testing import CliRunner

from bot.cli.main import app


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


def check(tmp_path, data):
    (tmp_path / "fleet.csv").write_bytes(data)
    result = run("fleet", "check", tmp_path / "fleet.csv", "--ruleset", "ancient", "--json")
    return result.exit_code, json.loads(result.stdout)


def test_a_fleet_that_may_not_fight_is_still_read(tmp_path):
    status, found = check(tmp_path, b"Class;Qty;Fittings\nTrireme;4;\nBireme;1;corvus\n")
    assert (status, list(found), found["points"]) == (0, ["ships", "points", "problems"], 19)
    assert [ship["class"] for ship in found["ships"]] == ["trireme"] * 4 + ["bireme"]
    assert len(found["problems"]) == 1 and "only a quinquereme" in found["problems"][0]


def test_a_file_that_cannot_be_read_whole_fails_and_gives_no_ships(tmp_path):
    status, found = check(tmp_path, b"Class;Qty\nTrireme;4\nZeppelin;1\n")
    assert (status, found["ships"]) == (1, [])
    assert found["problems"][0].startswith("Row 3: There is no class of ship called “Zeppelin”")
    assert "cannot be read" in str(run("fleet", "check", tmp_path / "absent").exception)


def test_a_ship_is_told_drawn_or_given_as_json(tmp_path):
    assert "Honours: 6" in run("ship", "great", "ship", "--out", tmp_path).stdout
    assert (tmp_path / "ship.png").read_bytes().startswith(b"\x89PNG")
    assert json.loads(run("ship", "quinqreme", "--json").stdout)["points"] == 9
    assert len(json.loads(run("ship", "trierarch", "--json").stdout)) == 4
