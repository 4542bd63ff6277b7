"""Opening pages, and scrolling the gallery. `python -m tests.benchmarks.pages` runs these alone."""

import tempfile
from pathlib import Path
from statistics import median, quantiles

from tests.benchmarks.report import report
from tests.benchmarks.table import cpu_milliseconds, frame
from tests.frontends.driver import Driver, Finger

FRAME = 1000 / 60  # ms
FRAMES = 900
SCROLLING = 25  # pixels a frame: two screens a second


def _opening(driver, page):
    spent = cpu_milliseconds(lambda: (driver.shell.open(page), frame(driver)))
    driver.shell.to_table()
    return spent


def _scrolling(driver, size):
    """Swipe through the list of all games, without a pause."""
    driver.resize(size)
    driver.shell.open("gallery")
    driver.press("shelf: all")
    view, times = driver.shell.screen.scroll, []
    while view.scroll_y > 0 and len(times) < FRAMES:
        finger = Finger((100, 10))
        for y in range(10, size[1] - 150, SCROLLING):
            times.append(cpu_milliseconds(lambda f=finger, y=y: (f.slide((100, y)), frame(driver))))
        finger.lift()
        driver.time += 1  # or the next swipe would be taken for half of a double-click
    assert driver.shell.screen.scrolled > 0.8 * SCROLLING * len(times), (
        "the gallery did not follow the finger"
    )
    late = sum(spent > FRAME for spent in times)
    report(
        f"A frame while scrolling the gallery, {size[0]} px",
        f"{median(times):.1f} ms CPU",
        f"99% within {quantiles(times, n=100)[-1]:.1f}, worst {max(times):.1f}; {late} of {len(times)} late",
        "none over 16.7 ms",
        not late,
    )
    driver.shell.to_table()


def main(scratch, crowded=None):
    driver = Driver(scratch / "pages")
    driver.settle()
    games = len(driver.presenter.profile.catalog.ids())
    first, again = _opening(driver, "gallery"), _opening(driver, "gallery")
    baseline = f"{again:.0f} ms the second time"
    report(f"Opening the gallery of {games} games", f"{first:.0f} ms CPU", baseline, "300 ms", first <= 300)
    for size in ((1280, 800), (390, 844)):
        _scrolling(driver, size)
    driver.close()

    if crowded:
        driver = Driver(crowded)
        driver.settle()
        for page in ("gallery", "statistics", "all statistics"):
            spent = _opening(driver, page)
            report(f"Opening the page {page}, crowded", f"{spent:.0f} ms CPU", "", "300 ms", spent <= 300)
        driver.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
