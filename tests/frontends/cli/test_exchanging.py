import json
import tomllib

from tests.frontends.cli.running import fortyfold, play
from tests.support import DATA


def test_a_game_is_exported_and_replayed_after_its_rule_file_is_gone(home, tmp_path):
    (file := tmp_path / "mine.toml").write_text('extends = "forty-thieves"')
    play(file, "draw", "draw")
    play("golf", "draw")
    file.unlink()
    assert tomllib.loads(fortyfold("export").stdout)["game"] == "golf"
    (tmp_path / "out.toml").write_text(text := fortyfold("export", file).stdout)
    assert tomllib.loads(text)["moves"] == ["draw", "draw"]
    assert json.loads(fortyfold("replay", tmp_path / "out.toml", "--json").stdout) == {
        "position": tomllib.loads(text)["end"]["position"],
        "won": False,
    }
    assert "not won after 2 moves" in fortyfold("replay", "-", typed=text).stdout


def test_an_illegal_move_is_named():
    text = (DATA / "formats" / "export-1.toml").read_text().replace("moves = [", 'moves = ["t1-t1",')
    result = fortyfold("replay", "-", typed=text)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "Move 1, 't1-t1'" in result.stderr
