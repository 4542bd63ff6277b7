"""Dates in the player's language. Python's own names follow the system's locale, not our setting."""

from datetime import date

from fortyfold.i18n import N_, _

_MONTHS = (
    N_("January"),
    N_("February"),
    N_("March"),
    N_("April"),
    N_("May"),
    N_("June"),
    N_("July"),
    N_("August"),
    N_("September"),
    N_("October"),
    N_("November"),
    N_("December"),
)
# Translators: the days of the week above a calendar, in three letters at most.
WEEKDAYS = (N_("Mon"), N_("Tue"), N_("Wed"), N_("Thu"), N_("Fri"), N_("Sat"), N_("Sun"))


def month_text(day: date) -> str:
    """Return "March 2026"."""
    return _("{month} {year}").format(month=_(_MONTHS[day.month - 1]), year=day.year)


def day_text(day: date) -> str:
    """Return "7 March 2026", or just "7 March" in this year."""
    pattern = _("{day} {month}") if day.year == date.today().year else _("{day} {month} {year}")
    return pattern.format(day=day.day, month=_(_MONTHS[day.month - 1]), year=day.year)
