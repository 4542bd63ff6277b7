"""Every picture in the game, painted with Pillow at its real pixel size. Nothing here imports Kivy."""
