from pathlib import Path

from fortyfold.app import Profile
from tests.frontends.window.staging import figures
from tests.support import winning_game


def win(driver, game_id):
    game, moves = winning_game(game_id)
    driver.show(game)
    driver.presenter.session.play(*moves)


def test_a_reset_asks_first_and_touches_one_game_or_all(start):
    driver = start()
    win(driver, "rouge-forty")
    win(driver, "forty-thieves")
    driver.shell.open("statistics")
    driver.press("reset")
    driver.press("cancel")
    assert figures(driver)["won"] == "1"
    driver.press("reset")
    driver.press("confirm")
    assert figures(driver)["won"] == "0"
    driver.press("all games")
    assert (figures(driver)["won"], driver.control("game: bundled:rouge-forty").detail) == (
        "1",
        "1 won of 1 finished · 100%",
    )
    driver.press("reset")
    driver.press("confirm")
    assert figures(driver)["played"] == "0"


def test_a_game_of_the_top_ten_can_be_watched(start):
    driver = start()
    win(driver, "forty-thieves")
    (best,) = driver.presenter.profile.top_games(driver.game.variant)
    driver.shell.open("statistics")
    driver.press("top ten: True")
    assert driver.control(f"deal: {best.id}").title == f"1. Deal {best.deal}"
    driver.press(f"deal: {best.id}")
    assert driver.presenter.watching


def test_a_running_total_is_shown_as_money_and_can_be_started_again(start):
    driver = start("klondike-vegas", 1)
    driver.key("spacebar", "n", "spacebar")
    driver.key("s")
    assert driver.control("total").title == "Running total: -$104"
    driver.press("total")
    driver.press("confirm")
    assert driver.control("total").title == "Running total: -$52"  # the deal under way


def test_a_backup_is_written_in_a_chosen_folder_and_read_on_another_machine(start, tmp_path_factory):
    driver = start()
    (Path.home() / "stick").mkdir()
    (Path.home() / "stick" / "photos.zip").write_text("no backup")
    win(driver, "rouge-forty")
    driver.shell.open("backup")
    driver.press("write")
    driver.press("folder: stick")
    driver.press("this folder")
    (file,) = (Path.home() / "stick").glob("fortyfold*.zip")
    assert file.name in driver.texts()

    driver = start(folder=tmp_path_factory.mktemp("other"))
    driver.shell.open("backup")
    driver.press("read")
    driver.press("folder: stick")
    driver.press("file: photos.zip")
    assert "photos.zip" in driver.texts()
    driver.press("read")  # in the folder of last time
    driver.press(f"file: {file.name}")
    assert driver.presenter.profile.overall_statistics().won == 1


def test_a_restore_shows_its_progress_can_be_stopped_and_asks_about_plugins(
    start, home, tmp_path, monkeypatch
):
    (tmp_path / "other" / "plugins").mkdir(parents=True)
    (tmp_path / "other" / "plugins" / "theirs.py").write_text("")
    (home / "backups").mkdir()
    with Profile(tmp_path / "other") as other:
        other.back_up(home / "backups" / "fortyfold-2026-03-01.zip")
    driver = start()
    driver.shell.open("backup")
    with monkeypatch.context() as patch:
        patch.setattr("fortyfold_kivy.widgets.job_bar._WORK_IN_A_FRAME", 0)
        driver.press("fortyfold-2026-03-01.zip")
        assert "Reading the backup" in driver.texts()
        driver.press("stop")
    monkeypatch.setattr("fortyfold_kivy.widgets.job_bar._WORK_IN_A_FRAME", 60)
    driver.press("fortyfold-2026-03-01.zip")
    assert "theirs.py" in driver.texts()
    assert not (home / "plugins" / "theirs.py").exists()
    driver.press("accept plugins")
    assert (home / "plugins" / "theirs.py").exists()
