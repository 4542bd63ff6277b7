"""The player's own decks, backs and tables: what is taken, what is refused, and how it is painted."""

import random
import struct
import zlib
from io import BytesIO
from zipfile import ZIP_BZIP2

import pytest
from PIL import Image, ImageStat

from fortyfold import FortyfoldError
from fortyfold.engine.jobs import run
from fortyfold.storage.own_pictures import OwnPictures
from fortyfold_kivy.art import importing, painters
from tests.frontends.own_decks import (
    BACK_COLOR,
    FACES,
    color_of,
    pysol_name,
    write_deck,
    write_pysol_set,
    zipped,
)

SIZE = (50, 70)
RANKS = ["", "ace", *map(str, range(2, 11)), "jack", "queen", "king"]
SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


@pytest.fixture
def keep(tmp_path):
    own = OwnPictures(tmp_path)
    return lambda kind, content: own.find(kind, own.add(kind, content))


def middle(image):
    return image.getpixel((image.width // 2, image.height * 3 // 4))[:3]


def face(deck, rank, suit, design="classic"):
    return painters.paint_face(rank, suit, SIZE, painters.FaceStyle(design, deck=deck))


def refusal(source):
    with pytest.raises(FortyfoldError) as caught:
        run(importing.deck_from(source))
    return str(caught.value)


@pytest.mark.parametrize(
    "name_of",
    [
        pysol_name,
        lambda rank, suit: f"{RANKS[rank]}_of_{SUITS[suit]}.png",
        lambda rank, suit: f"{' A23456789TJQK'[rank]}{suit}.PNG",
        lambda rank, suit: f"{' A234567890JQK'[rank]}{suit}.bmp",
        lambda rank, suit: f"card{SUITS[suit].title()}{RANKS[rank][0].upper() if rank != 10 else 10}.png",
        lambda rank, suit: f"{SUITS[suit][:-1]} {rank}.ppm",
        lambda rank, suit: f"{14 if rank == 1 else rank}-{suit}.png",
    ],
)
def test_every_card_is_found_by_its_name(tmp_path, keep, name_of):
    deck = keep("deck", run(importing.deck_from(write_deck(tmp_path / "deck", name_of, size=(7, 10)))).faces)
    assert [middle(importing.stored_face(deck, card)) for card in FACES] == [
        color_of(*card) for card in FACES
    ]


def test_a_pysol_set_is_the_same_from_its_folder_and_from_a_zip(tmp_path, keep):
    folder = write_pysol_set(tmp_path / "cardset-plain")
    deck = run(importing.deck_from(folder))
    assert run(importing.deck_from(zipped(folder))) == deck
    assert middle(painters.paint_back(keep("back", deck.back), SIZE)) == BACK_COLOR
    queen = face(keep("deck", deck.faces), 12, "H")
    assert middle(queen) == color_of(12, "H")
    assert queen.getchannel("A") == face("classic", 12, "H").getchannel("A")


def test_jokers_are_the_decks_own_or_else_ours(tmp_path, keep):
    folder = write_deck(tmp_path / "deck")
    Image.new("RGB", (73, 97), color_of(0, "R")).save(folder / "02z.gif")
    deck = keep("deck", run(importing.deck_from(folder)).faces)
    assert middle(face(deck, 0, "R")) == color_of(0, "R")
    assert face(deck, 0, "B") == face("classic", 0, "B")


def test_small_cards_of_an_own_deck_get_our_large_index(tmp_path, keep):
    deck = keep("deck", run(importing.deck_from(write_deck(tmp_path / "deck"))).faces)
    theirs, ours = face(deck, 7, "S", "large"), face("classic", 7, "S", "large")
    assert theirs.crop((0, 0, 50, 23)) == ours.crop((0, 0, 50, 23))
    assert middle(theirs) == color_of(7, "S")


def test_a_deck_that_is_not_whole_is_refused_with_the_cause(tmp_path):
    assert "missing: Q♠ K♠" in refusal(write_deck(tmp_path / "short", faces=FACES[:-2]))
    assert "01c.gif" in refusal(write_deck(tmp_path / "empty", faces=[]))
    assert "tarot" in refusal(write_deck(tmp_path / "knights", faces=[*FACES, (14, "S")]))
    assert "gone cannot be used" in refusal(tmp_path / "gone")
    folder = write_deck(tmp_path / "all" / "one")
    assert "unpack it" in refusal(zipped(folder, ZIP_BZIP2))
    assert "cannot be read as a zip" in refusal(folder / "01c.gif")
    write_deck(tmp_path / "all" / "two")
    assert "several decks" in refusal(zipped(tmp_path / "all"))
    (folder / "07h.gif").write_text("no picture")
    assert "07h.gif is damaged" in refusal(folder)


def test_a_damaged_zip_is_refused_or_read_whole(tmp_path):
    file = zipped(write_deck(tmp_path / "deck", size=(7, 10)))
    content, whole, chance, refused = file.read_bytes(), run(importing.deck_from(file)), random.Random(1), 0
    for _ in range(40):
        damaged = bytearray(content)
        damaged[chance.randrange(len(content))] ^= 1 << chance.randrange(8)
        file.write_bytes(damaged)
        try:
            assert run(importing.deck_from(file)) == whole
        except FortyfoldError:
            refused += 1
    assert refused


def png_that_claims(width, height):
    stream = BytesIO()
    Image.new("1", (1, 1)).save(stream, "PNG")
    content = stream.getvalue()
    header = b"IHDR" + struct.pack(">II", width, height) + content[24:29]
    return content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:]


@pytest.mark.parametrize("take", [importing.table_from, importing.back_from])
def test_a_bad_or_huge_picture_is_refused_with_the_cause(tmp_path, take, monkeypatch):
    file = tmp_path / "photo.png"
    Image.effect_noise((99, 99), 50).save(file)
    cut_short = file.read_bytes()[:4000]
    monkeypatch.setattr(importing, "LARGEST_PICTURE", 5000)
    for content, cause in [
        (b"", "damaged"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n", "not a picture"),
        (cut_short, "damaged"),
        (bytes(5001), "too large"),
        *((png_that_claims(side, side), "70 million pixels") for side in (8400, 10_000, 60_000)),
    ]:
        file.write_bytes(content)
        with pytest.raises(FortyfoldError, match=f"photo.png.*{cause}"):
            take(file)


def test_a_photograph_is_turned_upright_reduced_and_stripped_of_its_notes(tmp_path):
    notes = Image.Exif()
    notes[0x0112], notes[0x010F] = 6, "A camera"  # turned on its side, and the maker
    Image.new("RGB", (3000, 600), "navy").save(tmp_path / "photo.jpg", exif=notes)
    content = importing.table_from(tmp_path / "photo.jpg")
    assert Image.open(BytesIO(content)).size == (512, 2560)
    assert b"A camera" not in content


@pytest.mark.parametrize(
    ("mode", "color", "suffix", "grey"),
    [("RGBA", (0, 0, 0, 0), "png", 252), ("I;16", 0x4000, "png", 64), ("CMYK", (0, 0, 0, 255), "jpg", 0)],
)
def test_pictures_of_other_kinds_keep_their_brightness(tmp_path, keep, mode, color, suffix, grey):
    Image.new(mode, (3, 400), color).save(file := tmp_path / f"odd.{suffix}")
    back = painters.paint_back(keep("back", importing.back_from(file)), SIZE)
    assert middle(back)[1] == pytest.approx(grey, abs=2)


@pytest.mark.parametrize(("grey", "shown"), [(255, 135), (60, 60)])
def test_a_bright_table_is_darkened(tmp_path, keep, grey, shown):
    Image.new("L", (600, 400), grey).save(file := tmp_path / "snow.png")
    table = painters.paint_own_table(keep("table", importing.table_from(file)), (90, 200))
    assert (table.size, ImageStat.Stat(table).mean[0]) == ((90, 200), pytest.approx(shown, abs=1))


def test_a_small_picture_is_repeated_over_the_table(tmp_path, keep):
    Image.radial_gradient("L").resize((32, 32)).save(file := tmp_path / "tile.png")
    table = painters.paint_own_table(keep("table", importing.table_from(file)), (100, 100))
    assert table.crop((0, 0, 32, 32)) == table.crop((64, 32, 96, 64)) != table.crop((16, 0, 48, 32))


def test_ours_is_painted_for_a_kept_file_that_is_no_picture(keep):
    assert face(keep("deck", b"junk"), 5, "C") == face("classic", 5, "C")
    assert painters.paint_back(keep("back", b"junk"), SIZE) == painters.paint_back("navy", SIZE)
    assert painters.paint_own_table(keep("table", b"junk"), SIZE).size == SIZE
