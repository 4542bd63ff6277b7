"""Finding the command that was asked for, and turning whatever goes wrong into one message."""

import os
import sys
from contextlib import suppress
from copy import copy
from difflib import get_close_matches
from importlib import import_module
from typing import Any, NoReturn

import click

from fortyfold import FortyfoldError
from fortyfold.app import use_chosen_language
from fortyfold.i18n import N_, _
from fortyfold_cli.click_messages import translate_click
from fortyfold_cli.console import echo, tolerate_any_console
from fortyfold_cli.interruption import interruption_message

# Each is `command` in its own module, which is imported only when it runs: the window waits for no other.
COMMANDS = (
    "play",
    "list",
    "show",
    "rules",
    "stats",
    "check",
    "new-game",
    "new-plugin",
    "solve",
    "survey",
    "bank",
    "today",
    "daily",
    "puzzles",
    "make-puzzles",
    "tours",
    "export",
    "replay",
    "backup",
    "restore",
)
INTERRUPTED = 130  # as shells report Ctrl-C


class Program(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            if ctx.resilient_parsing:  # shell completion
                return None
            sentences = [_('There is no command "{name}".').format(name=cmd_name)]
            for near in get_close_matches(cmd_name.lower(), COMMANDS, n=1, cutoff=0.55):
                sentences.append(_('Did you mean "{name}"?').format(name=near))
            ctx.fail(" ".join(sentences))
        module = import_module(f"fortyfold_cli.commands.{cmd_name.replace('-', '_')}")
        command: click.Command = _with_help_translated(module.command)
        return command

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        click.Group.format_help(_with_help_translated(self), ctx, formatter)

    def main(self, *args: Any, **options: Any) -> NoReturn:
        tolerate_any_console()
        try:
            use_chosen_language()
            translate_click()
            status = super().main(*args, **{**options, "standalone_mode": False})
        except click.UsageError as error:
            command = error.ctx.command_path if error.ctx else "fortyfold"
            advice = _("See `{command} --help`.").format(command=command)
            _stop(f"{error.format_message()} {advice}", error.exit_code)
        except click.ClickException as error:
            _stop(error.format_message(), error.exit_code)
        except (click.Abort, KeyboardInterrupt) as error:
            _stop(interruption_message(error.__cause__ or error), INTERRUPTED)
        except FortyfoldError as error:
            _stop(str(error))
        except OSError as error:
            _stop(": ".join(str(part) for part in (error.filename, error.strerror or error) if part))
        except Exception as error:
            if os.environ.get("FORTYFOLD_DEBUG"):
                raise
            message = _("Fortyfold has a bug: {error}. Set FORTYFOLD_DEBUG=1 to see where.")
            _stop(message.format(error=f"{type(error).__name__}: {' '.join(str(error).split())}"))
        sys.exit(status if isinstance(status, int) else 0)


@click.group(
    "fortyfold",
    cls=Program,
    invoke_without_command=True,
    help=N_(
        "Solitaire. With no command, opens the window on the game last played.\n\n"
        "GAME is an id from `fortyfold list`, or the path of a rule file."
    ),
)
@click.help_option("-h", "--help")
@click.version_option(package_name="fortyfold", message="Fortyfold %(version)s")
@click.pass_context
def main(context: click.Context) -> None:
    if context.invoked_subcommand is None:
        from fortyfold_kivy import launch

        launch(None, None)


def _with_help_translated(command_or_option: Any) -> Any:
    translated = copy(command_or_option)
    if getattr(translated, "help", None):
        translated.help = _(translated.help)
    if isinstance(translated, click.Command):
        translated.params = [_with_help_translated(parameter) for parameter in translated.params]
    return translated


def _stop(message: str, status: int = 1) -> NoReturn:
    with suppress(OSError):
        echo(message, err=True)
    if sys.stdout is not None:
        try:
            sys.stdout.flush()
        except OSError:  # Python would try again on its way out, and complain a second time
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(status)
