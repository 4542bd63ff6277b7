"""The midnight deck's animals, back to front, in card units. The red suits and the black have their own."""

from .curves import polar, spelled
from .shapes import Drawing, Shape, dots, fill, line, pair, sparkle, stroke, whole
from .suits import JACK, JOKER, KING, QUEEN


def _lit(right_half: str, left: str = "fur", right: str = "dusk") -> Drawing:
    """Return a symmetric shape with the moonlight on its left."""
    return whole(left, right_half), fill(right, right_half)


def _locks(ink: str, radius: float, first: int) -> list[Shape]:
    """Return a ring of pointed locks of hair, round the lion's face."""
    shapes = []
    for degrees in range(first, 181, 24):
        corners = (0.45, -20), (0.85, -17), (1, 0), (0.85, 17), (0.45, 20)
        points = [polar((0, 78), radius * share, (degrees + turn) / 360) for share, turn in corners]
        path = f"M{spelled(points[:1])} Q{spelled(points[1:3])} Q{spelled(points[3:])}"
        shapes.append(pair(fill(ink, path)))
    return shapes


def _crown(foot: float) -> Drawing:
    return (
        whole("gold", f"M0 {foot - 22} L6 {foot - 10} 15 {foot - 18} 11.5 {foot} 0 {foot}"),
        pair(dots("moon", 2.1, f"0 {foot - 23} 15.2 {foot - 19}")),
        whole("brass", f"M0 {foot - 4.6} L12.4 {foot - 4.6} 12.2 {foot - 3.4} 0 {foot - 3.4}"),
        whole("ground", f"M0 {foot - 13} L2 {foot - 9.6} 0 {foot - 6.2}"),
    )


def _tiara(foot: float) -> Drawing:
    """Return a band of pearls with a crescent moon on it."""
    return (
        dots("ground", 10.6, f"0 {foot - 17.6}"),
        whole(
            "gold",
            f"M0 {foot - 15} C4 {foot - 15} 7.4 {foot - 19} 5.4 {foot - 25} "
            f"C13 {foot - 20} 10 {foot - 9} 0 {foot - 9}",
        ),
        sparkle("moon", (0, foot - 22), 4),
        whole(
            "gold",
            f"M0 {foot - 10} Q3 {foot - 4} 7 {foot - 7} Q9 {foot - 2} 14 {foot - 4} L12 {foot + 3} "
            f"Q6 {foot} 0 {foot}",
        ),
        pair(dots("moon", 1.5, f"7.2 {foot - 8} 14.4 {foot - 5}")),
    )


_MANTLE: Drawing = (
    whole("dark", "M0 100 L18 100 C32 106 42 118 44 140 L0 140"),
    pair(line("gold", 1, "M24 103.6 C27 116 22 130 17 140")),
    pair(sparkle("gold", (33, 124), 3)),
    pair(dots("gold", 0.8, "28 134 38 135")),
)

_LION: Drawing = (
    *_MANTLE,
    *_locks("dusk", 39, 24),
    *_locks("fur", 33, 36),
    pair(dots("gold", 6.4, "17 58")),
    pair(dots("dark", 3.4, "17.6 58")),
    *_lit("M0 54 L11 54 C19 58 21 68 20 77 C19 86 14 92 11 98 L0 100", "gold", "tawny"),
    whole("light", "M0 94 L8 94 C8 101 4 105 0 106"),
    whole("ground", "M0 88 L8 92 Q4 98 0 97"),
    pair(fill("light", "M0 84 L6 82 C13 84 14 95 6 95 Q2 95 0 92")),
    pair(line("dark", 0.8, "M5 69 Q3.6 76 6 82")),
    whole("ground", "M0 82 L6.2 82 Q5 86.4 0.6 88 L0.5 93 0 93"),
    pair(dots("dark", 0.5, "6 89 8.6 88 8 91")),
    pair(fill("ground", "M5 73 Q7 66.6 16.4 68 Q13 74.6 5 73")),
    pair(fill("light", "M7.4 72 Q9 68.6 14 69 Q12 72.8 7.4 72")),
    pair(dots("ground", 1.4, "10.4 70.2")),
    pair(fill("fur", "M0 52 L13 52 Q11 60 6 62 L5 58 Q3 63 0 65")),
    *_crown(52),
)

_STAG: Drawing = (
    *_MANTLE,
    whole("dusk", "M0 84 L13 84 C14 98 20 104 22 108 C18 118 8 124 0 130"),
    whole("dark", "M0 96 L10 92 Q9 106 0 109"),
    pair(stroke("moon", 2.6, "M9 58 C20 53 24 43 19 31 Q17 26 18 20")),
    pair(stroke("moon", 2.2, "M17 52 Q26 53 30 47")),
    pair(stroke("moon", 2.2, "M21 41 Q25 38 25.4 33")),
    pair(stroke("moon", 2.2, "M19 31 Q11 29 9 23")),
    pair(fill("fur", "M12 64 C18 56 28 55 36 58 C32 68 22 72 13 70")),
    pair(fill("dark", "M16 66 C20 60 26 59 32 60 C28 66 22 68 16 66")),
    *_lit("M0 55 L9 55 C15 59 17 68 16 75 C14 84 9 88 8 97 C7 102 4 104 0 104"),
    whole("light", "M0 91 Q6 90 8 96 C8 102 4 105 0 105"),
    whole("ground", "M0 93 Q5.6 93 5 96 Q3.4 99.4 0.5 99.6 L0.5 101.4 3.4 102 0 102.4"),
    pair(fill("light", "M6 77 Q6 68 15.6 68 Q15.4 77 6 77")),
    pair(fill("ground", "M7 76.4 Q7.6 69.6 15 69.6 Q14 76 7 76.4")),
    pair(dots("moon", 0.9, "11.4 72")),
    sparkle("light", (0, 66), 4.6),
    *_crown(57),
)

_CAT: Drawing = (
    whole("dusk", "M0 88 L16 88 C17 102 34 110 36 140 L0 140"),
    whole("light", "M0 92 L11 92 C12 104 20 116 16 140 L0 140"),
    pair(fill("dark", "M26 110 L18 116 29 115.4")),
    pair(fill("dark", "M31.6 121 L21 126 33.4 126.4")),
    pair(dots("gold", 2, "0 113 4.4 112.4 8.4 110.6 12 108 15 104.8 17.2 101")),
    pair(fill("fur", "M7 58 C12 50 19 43 26 40 C29 50 28 60 25 70")),
    pair(fill("dark", "M13 58 C16 53 20 48.6 24 46.4 C25.4 52 25 58 23.6 64")),
    *_lit("M0 55 C14 55 25 61 26 74 L31 82 26.4 82.6 28 88 C20 92 12 99 0 99"),
    whole("light", "M0 76 C3 84 12 84 11.4 91 C10 97 5 99.4 0 99.4"),
    pair(fill("dark", "M26.4 75.6 L17 81 27.6 78.6")),
    whole("dark", "M0 58 L1.6 58 0 70"),
    pair(fill("dark", "M4.4 58 L7.4 58.4 4.4 66")),
    pair(fill("ground", "M5 79 C5.6 70 13 67.6 22 69.6 C19.6 78 13 81.4 5 79")),
    pair(fill("moon", "M6.8 77.8 C7.6 71.6 13 69.8 19.6 70.8 C17.6 77 12.6 79.4 6.8 77.8")),
    pair(fill("ground", "M12.6 69.8 Q16 74.4 12.6 79 Q9.4 74.4 12.6 69.8")),
    whole("ground", "M0 85 L3.4 85 Q2.4 88 0 89"),
    pair(stroke("ground", 0.7, "M0 88 Q0 93.4 5.4 91.6")),
    pair(line("moon", 0.5, "M10 88 Q22 86 35 90")),
    pair(line("moon", 0.5, "M10 90.4 Q22 90.6 32 97")),
    *_tiara(55),
)

_OWL: Drawing = (
    whole("dusk", "M0 84 L25 84 C36 98 40 116 38 140 L0 140"),
    whole("light", "M0 90 L18 90 C24 106 22 126 15 140 L0 140"),
    pair(line("gold", 0.8, "M24 100 C30 112 29 128 24 140")),
    pair(line("gold", 0.8, "M30 104 C35 116 34 128 31 140")),
    *(
        pair(fill("fur", f"M{x - 2} {y} L{x + 2} {y} {x} {y + 4}"))
        for x, y in ((5, 110), (14, 107), (15, 117))
    ),
    *_lit("M0 52 C18 52 30 62 30 77 C30 93 14 103 0 105"),
    whole("gold", "M0 66 C6 55 27 57 27 77 C27 91 10 99 0 103"),
    whole("light", "M0 68.4 C6 57 25.4 58.6 25.4 77 C25.4 90 10 97.4 0 101.2"),
    pair(fill("fur", "M2 88 C3 78 5 69 13 69 C21 69 22 81 14 83.4 Q6 84 2 88")),
    pair(dots("ground", 6, "12.4 76")),
    pair(dots("gold", 4.6, "12.4 76")),
    pair(dots("ground", 3.4, "12.4 76")),
    pair(dots("light", 1, "13.4 74.6")),
    *_lit("M0 81 Q4 85 3 88 L0 95", "gold", "brass"),
    *_tiara(53),
)

_COLLAR: Drawing = (
    whole("gold", "M0 107 Q11 106 18 99 L21 104 Q12 113 0 113"),
    pair(dots("ground", 0.9, "5.6 109.4 11.4 107.2 16.6 103.8")),
)

_FOX: Drawing = (
    whole("dusk", "M0 84 L18 84 C19 102 36 112 38 140 L0 140"),
    whole("light", "M0 92 L14 92 C15 104 22 112 21 124 L17 122 14 140 0 140"),
    *_COLLAR,
    pair(fill("fur", "M5 55 C8 45 14 36 22 30 C28 42 28 54 25 66")),
    pair(fill("light", "M11 56 C13 49 16.6 43 21 38.6 C24 46 24 53 22.6 60")),
    *_lit("M0 51 C12 51 22 55 26 65 C28 72 31 76 36 80 C26 89 12 92 4 102 L0 103"),
    pair(fill("light", "M36 80 C26 89 12 92 4 102 L0 103 3.4 97 C4.4 90 5 82 11 78.6 C18 75 28 77 36 80")),
    pair(fill("ground", "M6.4 77.4 Q9 68.6 20 68.6 Q17 76 6.4 77.4")),
    pair(fill("moon", "M9.4 75.2 Q11.4 70.6 17.4 70.2 Q15.2 74.4 9.4 75.2")),
    pair(dots("ground", 1.6, "12.8 72.2")),
    whole("ground", "M0 96.4 Q4.8 96.4 4.4 99 Q3 103.4 0 103.6"),
    sparkle("moon", (0, 62), 5),
)

_HARE: Drawing = (
    whole("dusk", "M0 88 L15 88 C17 102 34 112 36 140 L0 140"),
    whole("light", "M0 92 L11 92 C13 104 20 112 19 124 L15 122 12 140 0 140"),
    *_COLLAR,
    pair(fill("fur", "M2 62 C0 42 6 22 18 13 C26 28 22 48 13 64")),
    pair(fill("dark", "M7 58 C6 44 10 30 17 22 C20 34 17 47 10 59")),
    *_lit("M0 56 C11 56 16 64 18 74 C19 80 22 84 21 89 C19 97 9 102 0 102"),
    whole("light", "M0 82 C4 86 12 87 11 95 C10 100 5 103 0 103"),
    pair(fill("light", "M7 80 C6 72 11 68 17 69.6 C19 77 14 82 7 80")),
    pair(fill("ground", "M8.4 79 C8 73.4 11.6 70.2 16.2 71 C17 76.6 13.6 80 8.4 79")),
    pair(dots("moon", 1.1, "13.2 73.8")),
    whole("dark", "M0 89 L4 88.4 Q3 91.6 0 93"),
    pair(stroke("dark", 0.7, "M0 92 Q0 98 5.4 96.4")),
    pair(line("moon", 0.5, "M9 92 Q21 88 33 90")),
    pair(line("moon", 0.5, "M9 94.4 Q21 93 31 98")),
    sparkle("moon", (0, 66), 4.6),
)

_RACCOON: Drawing = (
    whole("dusk", "M0 88 L18 88 C20 102 36 112 38 140 L0 140"),
    whole("gold", "M0 94 L16 92 33 106 19 105 19 118 8 110 0 117"),
    pair(dots("moon", 2.6, "33.6 106.6 19.4 119")),
    *_lit("M0 58 C14 58 23 62 26 72 L34 85 C24 94 12 100 0 101"),
    pair(fill("light", "M3 74 C8 64 22 66 27 74 L34 85 C24 94 12 100 0 101 L0 84")),
    pair(fill("ground", "M3 78 C10 68 22 72 28 86 C22 91 16 91 11 89 Q7 84 3 86")),
    whole("dark", "M0 64 L2 64 3.4 88 0 90"),
    pair(dots("moon", 3, "13 79.4")),
    pair(dots("ground", 1.8, "12.4 79.4")),
    whole("ground", "M0 88 Q4.8 88 4.4 90.4 Q3 93.6 0 94"),
    pair(stroke("ground", 0.7, "M0 93 Q2 98.4 8 94.4")),
    whole("gold", "M0 28 C7 38 10 50 9 62 L0 62"),
    pair(fill("robe", "M0 62 C0 44 18 35 28 51 C22 49 20 56 22 66")),
    pair(dots("moon", 3, "0 27 28.6 53.6")),
    whole("gold", "M0 58 Q13 58 23 63 L22.6 67.4 Q13 62.6 0 62.6"),
)

# For the black suits, and for the red.
ANIMALS = {JOKER: (_RACCOON, _RACCOON), JACK: (_HARE, _FOX), QUEEN: (_OWL, _CAT), KING: (_STAG, _LION)}
