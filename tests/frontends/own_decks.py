"""Makes decks of pictures, as players bring them."""

from zipfile import ZIP_DEFLATED, ZipFile

from PIL import Image

FACES = [(rank, suit) for suit in "CDHS" for rank in range(1, 14)]
BACK_COLOR = (0, 200, 200)


def color_of(rank, suit):
    """Each card is one flat colour, which tells what card it is."""
    return rank * 16, "CDHSRB".index(suit) * 40, 90


def pysol_name(rank, suit):
    return f"{rank:02}{suit.lower()}.gif"


def write_deck(folder, name_of=pysol_name, faces=FACES, size=(73, 97)):
    folder.mkdir(parents=True)
    for face in faces:
        Image.new("RGB", size, color_of(*face)).save(folder / name_of(*face))
    return folder


def write_pysol_set(folder):
    """With the other files that such a set has."""
    write_deck(folder)
    for name in ("back02", "bottom01", "bottom02-n", "l01", "shade", "shadow00", "xshadow01"):
        Image.new("RGB", (73, 97), "white").save(folder / f"{name}.gif")
    Image.new("RGB", (73, 97), BACK_COLOR).save(folder / "back01.gif")
    (folder / "config.txt").write_text("PySolFC solitaire cardset;4;.gif;1;52;7\n")
    return folder


def zipped(folder, method=ZIP_DEFLATED):
    file = folder.with_suffix(".zip")
    with ZipFile(file, "w", method) as archive:
        for path in folder.rglob("*.*"):
            archive.write(path, path.relative_to(folder.parent))
            archive.writestr(f"__MACOSX/{path.parent.name}/._{path.name}", "no picture")
    return file
