import pytest


@pytest.fixture
def start(home):
    """Opens the real app off screen. Starting again closes the one before, as a player would."""
    from tests.frontends.driver import Driver

    running = []

    def start(game="forty-thieves", deal=1, **options):
        if running:
            running.pop().close()
        running.append(Driver(home, game, deal, **options))
        return running[0]

    yield start
    for driver in running:
        driver.close()
