"""`fortyfold stats`: games played and won."""

import sys
from itertools import count
from typing import Any

import click
from attrs import asdict

from fortyfold import Variant
from fortyfold.app import Profile, Statistics, describe_help
from fortyfold.i18n import N_, _, format_number
from fortyfold_cli.console import echo, echo_json
from fortyfold_cli.options import json_option, open_profile
from fortyfold_cli.terminal.descriptions import duration


@click.command("stats", help=N_("Show the statistics of GAME, or of every game that you have played."))
@click.argument("game", required=False)
@json_option
@click.option("--reset", is_flag=True, help=N_("Start the statistics of GAME afresh, after asking."))
@click.option("--reset-total", is_flag=True, help=N_("Start only its running total afresh, after asking."))
def command(game: str | None, as_json: bool, reset: bool, reset_total: bool) -> None:
    if (reset or reset_total) and game is None:
        raise click.UsageError(_("Name the game whose statistics are to be reset."))
    with open_profile() as profile:
        if game is None:
            if as_json:
                echo_json(_all_as_json(profile))
            else:
                _show_all(profile)
            return
        variant = profile.load(game)
        if reset:
            _confirm(
                _("Reset the statistics of {game}? Its game under way is kept.").format(game=variant.name)
            )
            profile.reset_statistics(variant)
        elif reset_total:
            _confirm(_("Reset the running total of {game}?").format(game=variant.name))
            profile.reset_total(variant)
        if as_json:
            echo_json(_game_as_json(profile, variant))
        else:
            _show_figures(profile, variant)
            _show_top_games(profile, variant)


def _confirm(question: str) -> None:
    echo(f"{question} [y/N] ", nl=False, err=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise click.ClickException(_("Nothing was reset."))


def _as_json(figures: Statistics) -> dict[str, Any]:
    return asdict(figures) | {"win_rate": figures.win_rate, "best_score": figures.best_score}


def _game_as_json(profile: Profile, variant: Variant) -> dict[str, Any]:
    dailies = profile.dailies(variant)
    top_keys = ("deal", "won", "seconds", "moves", "score", "scoring")
    return _as_json(profile.statistics(variant)) | {
        "days_won": sorted(day.isoformat() for day in dailies.won),
        "daily_streak": dailies.streak,
        "top": [{key: getattr(game, key) for key in top_keys} for game in profile.top_games(variant)],
    }


def _all_as_json(profile: Profile) -> dict[str, Any]:
    """Return the figures by game id. Those of a rule file's other versions follow as "id#2" and so on."""
    ids = {game.address: game.id for game in profile.games()}
    figures: dict[str, Any] = {}
    for game in profile.all_statistics():
        name = ids.get(game.address, game.address)
        keys = (f"{name}#{number}" if number > 1 else name for number in count(1))
        figures[next(key for key in keys if key not in figures)] = _as_json(game.statistics)
    return figures


def _show_figures(profile: Profile, variant: Variant) -> None:
    figures, dailies = profile.statistics(variant), profile.dailies(variant)
    unhinted = figures.without_hints
    lines = {
        _("Played"): figures.played,
        _("Won"): figures.won,
        _("Under way"): figures.under_way or None,
        _("Win rate"): _win_rate_text(figures),
        _("Assisted"): figures.assisted,
        _("Streak"): figures.streak,
        _("Best streak"): figures.best_streak,
        _("Best time"): None if figures.best_seconds is None else duration(figures.best_seconds),
        _("Fewest moves"): figures.best_moves,
        _("Best score"): _score_text(variant, figures.scoring, figures.best_score),
        _("Best time without hints"): None if unhinted.seconds is None else duration(unhinted.seconds),
        _("Fewest moves without hints"): unhinted.moves,
        _("Best score without hints"): _score_text(variant, figures.scoring, unhinted.score),
        _("Running total"): _score_text(variant, figures.scoring, figures.total),
        _("Days won"): len(dailies.won) or None,
        _("Daily streak"): dailies.streak if dailies.won else None,
    }
    echo(variant.name)
    width = max(map(len, lines))
    for label, value in lines.items():
        if value is not None:
            echo(f"  {label:{width}}  {value}")


def _win_rate_text(figures: Statistics) -> str | None:
    if figures.win_rate is None:
        return None
    rate, finished = f"{figures.win_rate:.0%}", figures.played - figures.under_way
    return _("{rate} of {count} finished").format(rate=rate, count=finished) if figures.under_way else rate


def _show_top_games(profile: Profile, variant: Variant) -> None:
    if games := profile.top_games(variant):
        echo(_("Top ten"))
    for place, game in enumerate(games, 1):
        score = _score_text(variant, game.scoring, game.score)
        line = _("Deal {number}: {time}, score {score}.") if score else _("Deal {number}: {time}.")
        time = duration(game.seconds)
        if game.hints is not None and game.undos is not None:
            time += f", {describe_help(game.hints, game.undos)}"
        echo(f"  {place:2}. " + line.format(number=game.deal, time=time, score=score))


def _score_text(variant: Variant, scoring: str, points: int | None) -> str | None:
    if points is None or scoring == "none":
        return None
    return variant.score.format(points) if scoring == "own" and variant.score else format_number(points)


def _show_all(profile: Profile) -> None:
    games = profile.all_statistics()
    for game in games:
        line = _("{game}: {won} won of {played} played.")
        echo(line.format(game=game.name, won=game.statistics.won, played=game.statistics.played))
    if len(games) > 1:
        overall = profile.overall_statistics()
        echo(_("All games: {won} won of {played} played.").format(won=overall.won, played=overall.played))
    elif not games:
        echo(_("No game has been played yet."))
