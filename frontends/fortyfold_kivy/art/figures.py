"""The upper halves of the King, Queen and Jack, back to front, in card units."""

from .shapes import Drawing, dots, fill, line, pair, whole

_HALO_AND_ROBE = (
    dots("halo", 24.5, "0 35"),
    whole("robe", "M0 47 L11 47 C26 49 38 50 38 63 L38 80 0 80"),
)

_EYES = (
    pair(fill("paper", "M2.6 32.2 Q5.2 29.2 8.2 32 Q5.4 34.2 2.6 32.2")),
    dots("ink", 1.25, "-4.9 31.8 5.7 31.8"),
    pair(line("ink", 0.65, "M2.4 32.2 Q5.2 29 8.6 31.9")),
)

KING: Drawing = (
    *_HALO_AND_ROBE,
    pair(fill("shade", "M26 49 C34 51 38 55 38 63 L38 80 31 80 C32 68 31 57 26 49")),
    pair(line("gold", 1, "M26 50 C31 57 32 68 31 80")),
    whole("robe", "M0 47 L14 47 12 80 0 80"),
    pair(line("gold", 1.1, "M0 65 L12 57")),
    pair(fill("gold", "M11 46 L23.5 48.3 C27 58 23 70 20 80 L8 80 C10 68 11 58 11 46")),
    pair(fill("cream", "M12 46 L22.2 48 C25.6 58 21.6 70 18.6 80 L9.4 80 C11.4 68 12.4 58 12 46")),
    pair(fill("ink", "M19.5 51.5 L20.6 54.8 19.5 54.2 18.4 54.8")),
    pair(fill("ink", "M15.2 56 L16.3 59.3 15.2 58.7 14.1 59.3")),
    fill("ink", "M19.5 61 L20.6 64.3 19.5 63.7 18.4 64.3"),
    fill("ink", "M14.6 65 L15.7 68.3 14.6 67.7 13.5 68.3"),
    whole("hair", "M0 22 L12.5 22 C16 27 14.5 34 16.5 39 C21 43 18 50 12 49 L0 49"),
    pair(line("strand", 0.6, "M13 27 C13.6 32 12.8 37 14.6 41 C17.4 44 15.6 47.4 13 46.4")),
    whole("skin", "M0 22 L10.6 22 10.8 36 Q10 46 0 48"),
    fill("tan", "M-10.6 22 L10.6 22 10.6 26.2 -8.8 26.2 -8.8 39 -10.8 36"),
    whole("strand", "M0 40 C5 39 9 39 11.3 33.5 C14 46 9 56 0 62.5"),
    whole("hair", "M0 40 C5 39 9 39 11.1 34 C13 46 8.4 55 0 61.3"),
    pair(line("strand", 0.6, "M7.4 46 Q6.8 51 3.8 55")),
    pair(line("strand", 0.6, "M3.2 48 Q3 52 1.6 55")),
    whole("blush", "M0 41.5 L3 42.6 Q2 45 0 45"),
    pair(fill("strand", "M0 39.6 C3 37.4 5.6 41.8 10.4 39.8 C9 45 3 44.4 0 42")),
    *_EYES,
    pair(fill("strand", "M2 29.2 Q5 26 9.4 29 Q5.4 28 2.2 30")),
    line("contour", 0.65, "M-1 31 L-2 37.2 Q0 38.6 2 37.3"),
    whole("robe", "M0 9.5 C7 9.5 13 12 12 21 L0 21"),
    whole("gold", "M0 7.5 Q2 14 4.6 16 Q7.4 14 8.6 10 Q9.6 14.6 11.6 16 Q14.6 14.4 17 11 L13 22 0 22"),
    pair(dots("gold", 1.6, "0 6.6 8.6 9 17.2 10.2")),
    whole("bronze", "M0 20.4 L13.6 20.4 13 25 0 25"),
    pair(dots("cream", 1, "0 22.7 5 22.7 10 22.7")),
    whole("tunic", "M0 13.6 L1.9 16.6 0 19.4"),
)

QUEEN: Drawing = (
    *_HALO_AND_ROBE,
    whole("hair", "M0 17 C11 17 15.5 24 15 33 C15 39 21 42 20.5 49 C20 56 13 57 8 56 L0 56"),
    pair(line("strand", 0.6, "M12.6 30 C12 39 18 42 17.6 49")),
    pair(line("strand", 0.6, "M10.4 40 C11 44 14.6 46 14.4 50")),
    pair(fill("shade", "M25 49.5 C34 51 38 55 38 63 L38 80 22 80 Q28 64 25 49.5")),
    pair(line("gold", 0.9, "M25.4 50.2 Q28 64 22 80")),
    pair(dots("gold", 0.9, "31 56 34 60.5 30.4 63 33.6 67.5 29.4 70")),
    whole("tunic", "M0 54 L16 54 7 80 0 80"),
    whole("gold", "M0 51 L13 50.6 21.5 52 C20 60 10 65.6 0 66"),
    pair(dots("cream", 1.9, "19.6 53.6 17.7 56.8 15 59.3 11.7 61.3 8 62.8 4 63.7 0 64")),
    whole("skin", "M0 42 L4 42 C4 49 5 50.4 15 51.4 C13 57 6 60 0 60"),
    whole("tan", "M0 42 L4 42 4.1 46.6 Q2.4 48.8 0 49"),
    pair(dots("paper", 0.95, "5.8 50.8 4.3 52.4 2.3 53.4")),
    whole("robe", "M0 52.6 L1.7 55.2 0 58"),
    whole("skin", "M0 22.6 Q4 28 10.2 29.6 C11 39 5.6 46 0 46.4"),
    pair(line("strand", 0.6, "M2.6 22.4 Q6 26 12.4 27.2")),
    pair(dots("blush", 2.1, "6.2 37.4")),
    *_EYES,
    pair(line("ink", 0.55, "M8 31.6 L9.6 30.6")),
    pair(line("contour", 0.55, "M2.4 29 Q4.6 27.6 7.4 28.7")),
    line("contour", 0.55, "M-0.8 33 L-1.4 37.4 Q0 38.4 1.3 37.6"),
    whole("lips", "M0 40.6 Q1.2 39.6 3.1 41 Q1.8 43 0 43"),
    pair(dots("gold", 1.4, "10.8 38.6")),
    whole(
        "gold", "M0 7.6 Q4.4 12 3.6 16 Q5.4 13 8.4 11.6 Q10 15 8.6 18 Q11 15.6 14.6 15.4 L11.4 23 Q6 20 0 20"
    ),
    whole("bronze", "M0 18.4 Q6 18.4 12.1 21.4 L11.3 23.4 Q6 20.6 0 20.6"),
    pair(dots("robe", 1.3, "0 6.8 8.7 10.6 15.4 14.6")),
    whole("tunic", "M0 11.8 L1.5 14.6 0 17.2"),
)

JACK: Drawing = (
    *_HALO_AND_ROBE,
    pair(fill("shade", "M20 48.4 C31 50 38 53 38 63 L38 80 18 80 Q22 62 20 48.4")),
    pair(fill("cream", "M24.6 51.4 Q28.4 57 26.4 65 Q24 58 24.6 51.4")),
    pair(fill("cream", "M30.4 53.4 Q35 58 33.4 65 Q30.6 59 30.4 53.4")),
    pair(line("gold", 1.3, "M20 48.6 Q22 62 18 80")),
    whole("gold", "M0 50 L6 50 6 80 0 80"),
    whole("tunic", "M0 50 L5 50 5 80 0 80"),
    dots("gold", 1, "0 59 0 62.6"),
    pair(line("gold", 0.9, "M6 59 L14 59")),
    pair(line("gold", 0.9, "M6 62.6 L13 62.6")),
    pair(dots("gold", 1.1, "14 59 13 62.6")),
    whole("hair", "M0 20 L12 20 C15.4 26 14 33 16 38 C18 44 12 46.6 7 44.4 L0 44"),
    pair(line("strand", 0.6, "M12.4 28 C12.4 33 13 36 13.8 39 Q14.4 42.6 11 42.4")),
    whole("tan", "M0 42 L5 42 5.4 50 0 55"),
    pair(fill("cream", "M0 53.4 L5.6 45.8 14.4 48 9.4 56.6")),
    dots("gold", 1.6, "0 55"),
    whole("skin", "M0 22 L10.2 22 10.4 35 C10 42 4.6 47 0 47"),
    fill("hair", "M-11 22 L11 22 11 31 Q9 28.4 8.4 25.6 Q0 28 -8 26 Q-9 29 -11 31"),
    *_EYES,
    pair(line("strand", 0.8, "M2.2 29 Q5 27.6 8.2 28.8")),
    line("contour", 0.6, "M-0.9 32 L-1.8 37.4 Q0 38.6 1.7 37.5"),
    line("contour", 0.75, "M-3.2 41 Q0.4 42.6 3.6 40.5"),
    line("tan", 0.8, "M-1.4 43.4 Q0.2 43.9 1.8 43.3"),
    fill("gold", "M6 20 C5 10 13 4.6 24 6 C21.6 7.4 22.6 8.6 21.6 10 L18.6 11 20.4 12 Q15 18 6 20"),
    fill("robe", "M-12 23 C-21 22 -21 14 -11 11.6 C-3 9.4 8 11 13 15 Q17 19 12 22"),
    fill("shade", "M-12 23 Q-18 22.4 -18.4 18 Q-4 20 14.6 17.4 Q15.4 20.4 12 22"),
    fill("gold", "M7 21 C7.6 14 12 9 20 7.4 C18 14 14 18.6 7 21"),
    line("bronze", 0.6, "M7 21 Q12 12 21 7.4"),
    fill("tunic", "M-13 21.6 Q0 18.6 13 20.6 L13 24.4 Q0 22.6 -12.6 25.4"),
    dots("gold", 2.4, "7.4 21.6"),
    dots("robe", 1.1, "7.4 21.6"),
)

# It lies over the slanted join between the two halves, so it is symmetric about the card's centre.
SASH: Drawing = (
    fill("bronze", "M-38 60.9 L38 73.1 38 79.1 -38 66.9"),
    fill("gold", "M-38 61.6 L38 73.8 38 78.4 -38 66.2"),
    dots("shade", 0.95, "-33 64.7 -26.5 65.8 -20 66.8 -13.5 67.8 13.5 72.2 20 73.2 26.5 74.2 33 75.3"),
    dots("bronze", 5, "0 70"),
    dots("cream", 4.2, "0 70"),
    whole("robe", "M0 66.4 Q0.8 69.2 3.6 70 Q0.8 70.8 0 73.6"),
)
