"""The painted cards, checked by their pixels."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageStat

from fortyfold_kivy.art import painters
from fortyfold_kivy.theme import TABLES

DECK = [(rank, suit) for suit in "CDHS" for rank in range(1, 14)]
JOKERS = [(0, "R"), (0, "B")]
SIZE = (111, 155)
CLASSIC = painters.FaceStyle()


def card_size(width: int) -> tuple[int, int]:
    return width, round(width * 1.4)


def pixel(image: Image.Image, x: int, y: int) -> tuple[int, ...]:
    return tuple(image.crop((x, y, x + 1, y + 1)).tobytes())


def threshold(band: Image.Image, level: int) -> Image.Image:
    return band.point([0] * level + [255] * (256 - level))


def ink(face: Image.Image) -> Image.Image:
    """Where the face is printed, whatever the colour, so that shape alone must tell cards apart."""
    grey = face.convert("L")
    paper = max(range(256), key=grey.histogram().__getitem__)
    return threshold(ImageChops.difference(grey, Image.new("L", face.size, paper)), 70)


def count_blobs(mask: Image.Image, min_area: int) -> int:
    blobs = 0
    while (index := mask.tobytes().find(255)) >= 0:
        before = mask.histogram()[255]
        ImageDraw.floodfill(mask, (index % mask.width, index // mask.width), 0)
        blobs += before - mask.histogram()[255] >= min_area
    return blobs


@pytest.mark.parametrize(
    "width", [21, 64, *(pytest.param(n, marks=pytest.mark.soak) for n in (20, 63, 151, 300))]
)
def test_everything_paints_at_every_size(width: int) -> None:
    size = card_size(width)
    cards = [
        painters.paint_face(*card, size, painters.FaceStyle(face, deck=deck))
        for card in DECK + JOKERS
        for face in painters.FACES
        for deck in painters.DECKS
    ]
    cards += [painters.paint_back(name, size) for name in painters.BACKS]
    assert {(card.mode, card.size) for card in cards} == {("RGBA", size)}
    assert len({card.tobytes() for card in cards}) == len(cards)
    # Printing must not punch holes in a card or square its corners.
    assert len({card.getchannel("A").tobytes() for card in cards}) == 1


def test_corners_are_clear_without_a_dark_fringe() -> None:
    face = painters.paint_face(5, "S", SIZE, CLASSIC)
    for x, y in ((0, 0), (110, 0), (0, 154), (110, 154)):
        *color, alpha = pixel(face, x, y)
        assert alpha == 0
        assert min(color) > 128


@pytest.mark.parametrize(
    ("width", "style", "across", "down"),
    [
        (70, CLASSIC, 1, 0.2),
        (70, CLASSIC, 0.27, 1),
        (111, painters.FaceStyle("plain"), 1, 0.2),
        (111, painters.FaceStyle("plain"), 0.27, 1),
        (34, painters.FaceStyle("large"), 1, 0.34),
        (34, painters.FaceStyle("large"), 0.56, 1),
        (50, painters.FaceStyle("large", strip=0.32), 1, 0.23),
    ],
)
@pytest.mark.parametrize("deck", painters.DECKS)
def test_covered_cards_differ_in_shape(deck, width, style, across, down) -> None:
    size, style = card_size(width), style._replace(deck=deck)
    strip = 0, 0, int(size[0] * across), int(size[1] * down)
    strips = {
        ink(painters.paint_face(*card, size, style)).crop(strip).tobytes() for card in DECK + JOKERS[:1]
    }
    assert len(strips) == 53


@pytest.mark.parametrize("suit", "CDHS")
@pytest.mark.parametrize("rank", range(2, 11))
def test_a_card_has_as_many_pips_as_its_rank(rank: int, suit: str) -> None:
    between_indices = ink(painters.paint_face(rank, suit, (150, 210), CLASSIC)).crop((32, 40, 118, 170))
    assert count_blobs(between_indices, min_area=100) == rank


@pytest.mark.parametrize("rank", [2, 4, 10, 11, 12, 13])
def test_cards_look_the_same_upside_down(rank: int) -> None:
    face = painters.paint_face(rank, "S", (200, 280), CLASSIC).convert("L")
    differing = threshold(ImageChops.difference(face, face.rotate(180)), 80).histogram()[255]
    assert differing < 100


@pytest.mark.parametrize("deck", ["poster", "midnight"])
@pytest.mark.parametrize("suit", "CDHS")
def test_the_upright_decks_have_as_many_pips_as_the_rank(deck, suit) -> None:
    style = painters.FaceStyle(deck=deck)
    for rank in range(2, 11):
        design = painters.DECKS[deck](rank, suit, (150, 210), style)
        picture = design.paint().crop((2, 64, 148, 208)).convert("RGB")
        unlike_ink = ImageChops.difference(picture, Image.new("RGB", picture.size, design.ink)).convert("L")
        assert count_blobs(ImageChops.invert(threshold(unlike_ink, 4)), min_area=100) == rank


@pytest.mark.parametrize("deck", painters.DECKS)
@pytest.mark.parametrize(("four_color", "count"), [(False, 2), (True, 4)])
def test_red_suits_are_warm_and_black_ones_cool(deck, four_color, count) -> None:
    style = painters.FaceStyle("large", four_color, deck=deck)
    spot = (55, 50) if deck == "poster" else (55, 104)  # its paper has the colour; elsewhere the pip has
    colors = {suit: pixel(painters.paint_face(3, suit, SIZE, style), *spot) for suit in "CDHS"}
    assert len(set(colors.values())) == count
    assert {suit for suit, (red, _, blue, _) in colors.items() if red > blue} == {"D", "H"}


@pytest.mark.parametrize("deck", painters.DECKS)
@pytest.mark.parametrize("design", painters.FACES)
def test_a_court_card_has_the_letter_of_its_language(deck, design) -> None:
    letters = "JQKBDVRЖ"  # no pen writes the last
    styles = [painters.FaceStyle(design, letters=("A", "J", letter, "K"), deck=deck) for letter in letters]
    corners = {
        painters.paint_face(12, "H", (60, 84), style).crop((0, 0, 30, 20)).tobytes() for style in styles
    }
    assert len(corners) == len(letters)


@pytest.mark.parametrize("name", TABLES)
def test_a_table_has_texture_and_repeats_without_a_seam(name) -> None:
    tile = painters.paint_table(TABLES[name]).convert("L")
    assert tile.size in ((512, 512), (1024, 1024))
    assert ImageStat.Stat(tile).stddev[0] > 2
    assert ImageStat.Stat(tile).mean[0] < 110  # dark enough for white captions
    for turned in (tile, tile.rotate(90)):
        steps = ImageChops.difference(turned, ImageChops.offset(turned, 1, 0))
        seam, *others = steps.resize((tile.width, 1), Image.Resampling.BOX).tobytes()
        assert seam <= max(others) + 1


def test_changing_a_result_does_not_spoil_the_next() -> None:
    first = painters.paint_face(12, "H", SIZE, CLASSIC)
    expected = first.tobytes()
    first.paste((0, 0, 0, 0), (0, 0, *SIZE))
    assert painters.paint_face(12, "H", SIZE, CLASSIC).tobytes() == expected


def test_the_classic_backs_have_a_white_border() -> None:
    for name in ("navy", "crimson", "forest", "charcoal"):
        assert min(pixel(painters.paint_back(name, SIZE), 3, 77)) > 240


@pytest.mark.parametrize("margin", [0, 1, 4, 12])
def test_shadow_is_solid_and_glow_is_hollow(margin: int) -> None:
    shadow, glow = painters.paint_shadow(SIZE, margin), painters.paint_glow(SIZE, margin)
    assert shadow.size == glow.size == (111 + 2 * margin, 155 + 2 * margin)
    assert pixel(shadow, 60, 80)[:3] == (0, 0, 0)
    assert pixel(shadow, 60, 80)[3] > 100
    assert pixel(glow, 60, 80) == (255, 255, 255, 0)
    assert pixel(glow, margin, 80) == (255, 255, 255, 255)


def test_shadow_and_glow_fade_out_within_their_margin() -> None:
    for image in (painters.paint_shadow(SIZE, 12), painters.paint_glow(SIZE, 12)):
        assert pixel(image, 0, 80)[3] < 8


@pytest.mark.parametrize("width", [20, 36, 111])
def test_places_show_their_label_and_tint(width: int) -> None:
    labels = ["", "A", "K", "K\N{EN DASH}A", "2", "A♠", "↻", "✕"]
    places = [
        painters.paint_place(card_size(width), text, tint)
        for text in labels
        for tint in (None, "red", "black")
    ]
    assert len({place.tobytes() for place in places}) == len(places)


def test_a_long_label_stays_inside_its_place() -> None:
    empty, labelled = (
        painters.paint_place(SIZE, text, None).getchannel("A") for text in ("", "Any card at all")
    )
    box = ImageChops.difference(empty, labelled).getbbox()
    assert box is not None
    assert 10 < box[0] < box[2] < 101


@pytest.mark.parametrize("side", [16, 32, 512])
def test_the_icon_is_a_rounded_square(side: int) -> None:
    icon = painters.paint_icon(side)
    assert (icon.mode, icon.size) == ("RGBA", (side, side))
    assert pixel(icon, 0, 0)[3] < 32
    assert pixel(icon, side // 2, side // 2)[3] == 255


@pytest.mark.parametrize(("rank", "suit"), [(0, "S"), (14, "S"), (1, "R"), (1, "")])
def test_an_unknown_card_is_refused(rank: int, suit: str) -> None:
    with pytest.raises(ValueError, match="no card"):
        painters.paint_face(rank, suit, SIZE, CLASSIC)


def test_an_unknown_back_or_tint_is_refused() -> None:
    with pytest.raises(ValueError, match="navy"):
        painters.paint_back("tartan", SIZE)
    with pytest.raises(ValueError, match="green"):
        painters.paint_place(SIZE, "A", "green")


def test_painting_needs_neither_kivy_nor_docstrings() -> None:
    script = (
        "import sys; from fortyfold_kivy.art import painters;"
        "painters.paint_face(13, 'S', (70, 98), painters.FaceStyle()); sys.exit('kivy' in sys.modules)"
    )
    environment = {**os.environ, "PYTHONPATH": str(Path(painters.__file__).parents[2])}
    subprocess.run([sys.executable, "-OO", "-c", script], env=environment, check=True)
