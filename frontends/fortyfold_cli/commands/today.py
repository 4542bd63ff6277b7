"""`fortyfold today`: the day's challenges across the games, and the streak."""

import datetime

import click

from fortyfold.i18n import N_, _
from fortyfold_cli.console import echo, echo_json
from fortyfold_cli.options import date_option, json_option, open_profile
from fortyfold_cli.terminal.challenges import describe_day


@click.command("today", help=N_("Show today's challenges, which of them are done, and your streak."))
@date_option
@click.option("--all", "in_full", is_flag=True, help=N_("List every game that has a challenge."))
@json_option
def command(date: datetime.datetime | None, in_full: bool, as_json: bool) -> None:
    with open_profile() as profile:
        today = profile.today(date.date() if date else None)
    if as_json:
        lists = {"yours": today.yours, "featured": today.featured, "others": today.others}
        outcomes = {name: {each.game.id: each.outcome for each in listed} for name, listed in lists.items()}
        streaks = {"streak": today.days.streak, "best_streak": today.days.best_streak}
        echo_json({"day": today.day.isoformat(), **streaks, **outcomes})
        return
    for line in describe_day(today, in_full):
        echo(line)
    if following := today.next:
        echo(_("To play: fortyfold play {game} --daily").format(game=following.game.id))
