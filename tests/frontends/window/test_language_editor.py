"""Editing the lists of the rule language under House rules."""


def type_into(driver, name, text):
    driver.control(f"{name}: text").text = text
    driver.press(f"{name}: apply")


def test_a_limit_is_added_changed_and_removed_by_touch(start):
    driver = start("klondike")
    driver.shell.open("house rules")
    rule = driver.shell.screen.rule
    for name in ("part: ", "more rules", "limits: add"):
        driver.press(name)
    type_into(driver, "limits.0.to", "f")
    driver.press("limits.0.needs: add")
    type_into(driver, "limits.0.needs.0.empty", "stock")
    assert rule.changes == {"limits": [{"to": "f", "needs": [{"empty": "stock"}]}]}
    assert "only if there is no card in the stock" in driver.texts()

    type_into(driver, "limits.0.to", "f9")
    assert "the game has no such pile" in driver.texts()
    driver.press("limits.0.to: leave out")
    assert (rule.get(("limits", "0")), rule.faults) == ({"needs": [{"empty": "stock"}]}, ())
    for name in ("part: ", "limits: remove 1"):
        driver.press(name)
    assert rule.changes == {}


def test_changing_an_entry_drops_the_sentence_that_its_author_gave_it(start, home):
    (home / "games" / "mine.toml").write_text(
        'extends = "klondike"\nlimits = [{cards = "K", says = "Kings stay."}]'
    )
    driver = start("mine")
    driver.shell.open("house rules")
    driver.press("part: limits")
    type_into(driver, "limits.0.cards", "Q")
    assert "A Queen may not move." in driver.texts()
    assert "Kings stay." not in driver.texts()
