"""What the court figures hold, and the emblems that stand for them on plain and large faces."""

from .shapes import Drawing, dots, fill, line, pair, whole
from .suits import JACK, JOKER, KING, QUEEN

HAND: Drawing = (
    fill("cream", "M32 60.4 L36 61.6 36 69.6 32 68.4"),
    fill("skin", "M27 60.6 Q30 59.4 33.4 61.6 L33.4 67.2 Q30 68.8 27 67.8 C24.6 67 24.6 61.4 27 60.6"),
    line("contour", 0.4, "M25.4 63 L29 63"),
    line("contour", 0.4, "M25.4 65.4 L29 65.4"),
)

SWORD: Drawing = (
    fill("steel", "M29.5 24 L32.2 29 32 56 27 56 26.8 29"),
    fill("slate", "M29.5 24 L32.2 29 32 56 29.5 56"),
    line("bronze", 2.4, "M29.5 57 L29.5 70"),
    fill("gold", "M22.6 55 Q29.5 56.4 36.4 55 L36.4 57.4 Q29.5 59.6 22.6 57.4"),
    dots("gold", 1.8, "22.6 56 36.4 56 29.5 70"),
)

SCEPTRE: Drawing = (
    line("gold", 2.2, "M29.5 38 L29.5 72"),
    line("bronze", 1.5, "M29.5 26 L29.5 33"),
    line("bronze", 1.5, "M26.8 28.6 L32.2 28.6"),
    dots("gold", 4.8, "29.5 36"),
    line("bronze", 1.2, "M24.8 36 L34.2 36"),
    dots("robe", 1.7, "29.5 36"),
    dots("bronze", 1.9, "29.5 42.2 29.5 48"),
)

_STEM: Drawing = (
    line("leaf", 1.3, "M29.5 71 Q28.6 54 30.5 38"),
    fill("leaf", "M29.8 50 Q31 43 38 43 Q36.6 49.6 29.8 50"),
    fill("leaf", "M29.6 47.6 Q24 47.6 22.8 42.4 Q28.6 42.4 29.6 47.6"),
)

ROSE: Drawing = (
    *_STEM,
    dots("lips", 3.3, "30.5 30.6 34.3 33.4 32.9 37.8 28.1 37.8 26.7 33.4"),
    dots("blush", 3.2, "30.5 34.6"),
    dots("lips", 2.5, "30.5 34.6"),
    dots("gold", 1.6, "30.5 34.6"),
)

TULIP: Drawing = (
    *_STEM,
    fill("bronze", "M30.5 26.6 C36 31 35 39 30.5 40 C26 39 25 31 30.5 26.6"),
    fill("gold", "M24.6 28.6 C30 30 32.6 35 30.5 40.6 C24 40 25.6 34 24.6 28.6"),
    fill("gold", "M36.4 28.6 C31 30 28.4 35 30.5 40.6 C37 40 35.4 34 36.4 28.6"),
)

HALBERD: Drawing = (
    line("bronze", 1.7, "M29.5 31 L29.5 72"),
    fill("slate", "M29.5 24 L31.6 30 29.5 33 27.4 30"),
    fill("slate", "M23.6 38 L29 36 Q34 36.6 36 32 C40 36 40 41 36 45 Q34 40.4 29 40.4"),
    fill("steel", "M36 32 C40 36 40 41 36 45 Q37.6 38.5 36 32"),
    line("gold", 2.6, "M29.5 34.6 L29.5 41.8"),
)

PENNANT: Drawing = (
    fill("robe", "M30 32 C34 30 37 34 43 32.6 L38.6 38 43 42.6 C37 44.6 34 40.6 30 42.6"),
    line("cream", 1.3, "M30 37.3 C33 35.8 35.6 37.6 38.8 38"),
    line("bronze", 1.7, "M29.5 29 L29.5 72"),
    fill("gold", "M29.5 24.4 L31.6 29 29.5 31.6 27.4 29"),
)

BAUBLE: Drawing = (
    line("bronze", 1.7, "M29.5 38 L29.5 72"),
    fill("robe", "M29.5 40 L36 46 31 44.6 29.5 49 28 44.6 23 46"),
    dots("gold", 4.2, "29.5 36.6"),
    line("bronze", 0.9, "M25.6 37.6 L33.4 37.6"),
    dots("bronze", 1, "29.5 34.6"),
)

# Emblems are drawn in a square from -50 to 50. Each has its own silhouette.
_KING_EMBLEM: Drawing = (
    whole("gold", "M0 -36 L19 -2 43 -26 35 26 0 26"),
    pair(dots("gold", 7, "0 -37 42 -28")),
    whole("robe", "M0 26 L36 26 36 42 0 42"),
    whole("robe", "M0 -6 L9 7 0 20"),
)

_QUEEN_EMBLEM: Drawing = (
    whole("gold", "M0 -30 L8 2 24 -21 22 8 43 -4 29 30 0 26"),
    pair(dots("robe", 7, "0 -33 25 -25 42 -7")),
    whole("robe", "M0 21 Q17 21 31 27 L27 41 Q15 35 0 35"),
)

_JOKER_EMBLEM: Drawing = (
    whole("gold", "M0 -36 C14 -22 18 0 14 28 L0 28"),
    pair(fill("robe", "M0 28 C0 -4 16 -22 31 -16 C40 -12 43 -2 42 6 C34 -4 27 6 30 28")),
    pair(dots("gold", 7, "0 -40 42 11")),
    whole("gold", "M0 26 L32 26 32 41 0 41"),
)

_JACK_EMBLEM: Drawing = (
    whole("gold", "M0 -46 Q18 -35 38 -36 C40 6 30 32 0 48"),
    whole("robe", "M0 -37 Q15 -29 30 -28 C31 4 23 25 0 39"),
    whole("gold", "M0 -15 L28 7 22 20 0 2"),
)

EMBLEMS = {JOKER: _JOKER_EMBLEM, JACK: _JACK_EMBLEM, QUEEN: _QUEEN_EMBLEM, KING: _KING_EMBLEM}
