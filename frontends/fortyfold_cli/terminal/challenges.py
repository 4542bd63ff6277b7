"""Daily Challenges in the terminal: listing those of a day, and playing one."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date

from fortyfold import NotationError
from fortyfold.app import Profile, Session, Today
from fortyfold.i18n import _, ngettext


def describe_day(today: Today, in_full: bool) -> Iterator[str]:
    """Yield the streak, and a line for each challenge. The long rest is only counted, unless `in_full`."""
    yield f"{today.day}. {today.summary}"
    streak = _("Streak: {streak}. Best streak: {best}.")
    yield streak.format(streak=today.days.streak, best=today.days.best_streak)
    lists = {_("Your games:"): today.yours, _("Featured:"): today.featured}
    if in_full:
        lists[_("More games:")] = today.others
    for title, challenges in lists.items():
        if challenges:
            yield title
            yield from (f"  {each.game.name} ({each.game.id}). {each.status}." for each in challenges)
    if not in_full and (count := len(today.others)):
        more = ngettext("{count} more game has a challenge.", "{count} more games have a challenge.", count)
        yield more.format(count=count)


def overview(profile: Profile, in_full: bool) -> Iterator[str]:
    """Yield today's challenges, and what to type to play the next."""
    today = profile.today()
    yield from describe_day(today, in_full)
    if following := today.next:
        yield _("To play, type: daily {game}").format(game=following.game.id)


def play(session: Session, wish: str, say: Callable[[str], object]) -> None:
    """Play the challenge that a game's id, a day, both or neither name."""
    game, day = None, None
    for word in wish.split():
        if any(map(str.isalpha, word)):
            game = word
        else:
            day = _past_day(word)
    if not session.daily(day, game):
        say(_("It is not known whether this Daily Challenge can be won."))


def _past_day(text: str) -> date:
    with suppress(ValueError):
        if (day := date.fromisoformat(text)) <= date.today():
            return day
    raise NotationError(_("Give a day that is not in the future, such as {day}.").format(day=date.today()))
