"""`fortyfold daily`: the number of a day's deal."""

import datetime

import click

from fortyfold import load_variant
from fortyfold.i18n import N_, _
from fortyfold.solver import daily_deal
from fortyfold_cli.console import echo, echo_json
from fortyfold_cli.options import date_option, json_option


@click.command("daily", help=N_("Show the number of the Daily Challenge's deal."))
@click.argument("game")
@date_option
@json_option
def command(game: str, date: datetime.datetime | None, as_json: bool) -> None:
    variant = load_variant(game)
    day = date.date() if date else datetime.date.today()
    deal = daily_deal(variant, day)
    if as_json:
        echo_json({"deal": deal.number, "proven": bool(deal.line)})
        return
    if deal.line:
        message = _("{game} on {day}: deal {number}, proven winnable.")
    else:
        message = _("{game} on {day}: deal {number}. It is not proven winnable.")
    echo(message.format(game=variant.name, day=day, number=deal.number))
