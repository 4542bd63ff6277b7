"""`fortyfold show`: a deal and its legal moves."""

from pathlib import Path

import click

from fortyfold import load_variant
from fortyfold.i18n import N_, _
from fortyfold_cli.console import echo, echo_json, echo_position
from fortyfold_cli.options import deal_option, json_option

_IMAGE_TYPES = (".png", ".jpg", ".jpeg", ".webp")


@click.command("show", help=N_("Show a deal, hidden cards included, and its legal moves."))
@click.argument("game")
@deal_option
@json_option
@click.option(
    "--image",
    metavar="FILE",
    type=click.Path(dir_okay=False, path_type=Path),
    help=N_("Draw the deal into a .png, .jpg or .webp file instead. No window opens."),
)
@click.option(
    "--width",
    type=click.IntRange(200, 4000),
    default=1200,
    show_default=True,
    help=N_("The image's width in pixels."),
)
def command(game: str, deal: int, as_json: bool, image: Path | None, width: int) -> None:
    if image and as_json:
        raise click.UsageError(_("Give --json or --image, not both."))
    if image and image.suffix.lower() not in _IMAGE_TYPES:
        raise click.UsageError(_("The name of the image must end in .png, .jpg or .webp."))
    variant = load_variant(game)
    position = variant.deal(deal)
    if image:
        from fortyfold_kivy.widgets.pictures import paint_table  # only an image waits for Pillow

        paint_table(variant, position, width).save(image)
        echo(_("Wrote {file}").format(file=image))
        return
    written = variant.write_position(position)
    legal = [variant.format_move(move) for move in variant.legal_moves(position)]
    if as_json:
        echo_json({"position": written, "legal": legal})
        return
    echo(_("{game}, deal {number}").format(game=variant.name, number=deal))
    echo_position(written)
    echo(_("Legal moves: {moves}").format(moves=" ".join(legal)) if legal else _("Legal moves: none"))
