"""Words that every front end needs for a result and for a line of play."""

from fortyfold.engine.lines import Line
from fortyfold.i18n import _, ngettext


def describe_help(hints: int, undos: int) -> str:
    """Return the help that a game was played with, such as "2 hints, no undos"."""
    hinted = ngettext("{count} hint", "{count} hints", hints).format(count=hints) if hints else _("no hints")
    undone = ngettext("{count} undo", "{count} undos", undos).format(count=undos) if undos else _("no undos")
    return f"{hinted}, {undone}"


def describe_line(line: Line) -> str:
    """Return how long a line of play is, where it leaves the present one, and its bookmarks."""
    facts = [ngettext("{count} move", "{count} moves", len(line.moves)).format(count=len(line.moves))]
    if line.present:
        facts.append(_("on the table"))
    else:
        facts.append(_("differs from move {number} on").format(number=line.shared + 1))
    if marks := len(line.bookmarks):
        facts.append(ngettext("{count} bookmark", "{count} bookmarks", marks).format(count=marks))
    return ", ".join(facts)


def describe_rating(rating: str) -> str:
    """Return a session's `rating` in a word or two: "winnable", or "winnable, easy"."""
    words = {"easy": _("winnable, easy"), "medium": _("winnable, medium"), "hard": _("winnable, hard")}
    return words.get(rating, _("winnable"))
