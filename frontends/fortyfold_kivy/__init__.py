"""The window. It draws any variant from its piles alone, and holds no rule."""

from collections.abc import Mapping

from fortyfold import FortyfoldError, Game
from fortyfold.app import Profile, Session, use_chosen_language
from fortyfold.authoring import Watcher
from fortyfold_kivy.art import bitmaps
from fortyfold_kivy.play.presenter import Presenter
from fortyfold_kivy.system import startup

__all__ = ["launch"]


def launch(
    game: str | None = None,
    deal: int | None = None,
    *,
    bundled: Mapping[str, str] | None = None,
    start: Game | None = None,
    watch: bool = False,
    tour: str | None = None,
    daily: str | None = None,
) -> None:
    """Open the window on a game, or on the one last played. Raises `FortyfoldError` if it cannot.

    `bundled` maps plugin names to modules, for phone and frozen builds, which have no entry points.
    `start` is a game to put on the table, such as one that was read from a file.
    With `watch`, the game is loaded again whenever its files are saved, and play is not saved.
    With the id or the path of a `tour`, its next stop is played.
    With a game as `daily`, its challenge of today is played.
    """
    use_chosen_language()
    profile = Profile(bundled=bundled)
    try:
        startup.check_display()
    except FortyfoldError:
        if game:
            profile.load(game)  # a mistyped name is the first thing to mend, so it is the first to be told
        raise
    if watch and game:
        with Watcher.open(game, deal, profile=profile) as watcher:
            _run(Presenter(watcher.session, watcher=watcher))
        return
    chosen = profile.guide().find(tour) if tour else None
    session = Session.open(game, deal, profile=profile)
    if start:
        session.begin(start)
    presenter = Presenter(session)
    if chosen:
        session.play_stop(chosen)
    elif daily:
        presenter.daily(game=daily)
    _run(presenter)


def _run(presenter: Presenter) -> None:
    bitmaps.keep_in(presenter.profile.home / "cache")
    startup.open_window(presenter.settings.window)

    from fortyfold_kivy.app import FortyfoldApp  # it needs the window that was just opened

    FortyfoldApp(presenter).run()
