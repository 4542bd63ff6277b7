"""Filling in the gallery's tiles a little each frame, so that it never stalls."""

import time
from collections.abc import Iterator
from functools import cached_property

from kivy.clock import Clock
from kivy.uix.widget import Widget

from fortyfold import FortyfoldError
from fortyfold.app import Profile
from fortyfold_kivy.art.bitmaps import Bitmap
from fortyfold_kivy.theme import dp
from fortyfold_kivy.widgets.pictures import StillTable
from fortyfold_kivy.widgets.textures import Picture
from fortyfold_kivy.widgets.tiles import Tile

_SECONDS_A_FRAME = 0.01
_STILL_FRAMES = 3  # after which the page is taken to be at rest
_WORDS_A_FRAME = 2  # tiles that get their small print
_MOST_KEPT = 60

_Key = tuple[str, tuple[int, int]]  # a game's address, and the size of its picture


class Thumbnails:
    """Gives each tile of a page its small print and its picture, those in sight first.

    Loading a game can take longer than a frame, so new pictures wait until the page has stopped moving.
    """

    def __init__(self, page: Widget, profile: Profile) -> None:
        self._page, self._profile = page, profile
        self._kept: dict[_Key, Picture] = {}
        self._faulty: set[str] = set()
        self._job: Iterator[None] | None = None
        self._still_frames = 0
        self._work_soon = Clock.create_trigger(self._work, 0)
        page.bind(on_touch_down=self.page_moved, on_touch_move=self.page_moved)

    def page_moved(self, *_event: object) -> None:
        """Note that the page is scrolling, or is about to."""
        self._still_frames = 0
        self._work_soon()

    def _work(self, _elapsed: float) -> None:
        tiles = self._unfinished_tiles() if self._page.get_root_window() else []
        if not tiles:
            return
        self._work_soon()
        self._still_frames += 1
        is_still = self._still_frames >= _STILL_FRAMES
        ready = [tile for tile in tiles if not tile.has_words or self._is_known(tile)]
        for tile in ready if is_still else ready[:_WORDS_A_FRAME]:
            is_faulty = tile.content.game.address in self._faulty
            tile.fill_in(self._kept.get(_key_of(tile)), self._is_known(tile), is_faulty)
        if is_still and not ready:
            self._paint_for_a_while(tiles[0])

    def _unfinished_tiles(self) -> list[Tile]:
        def order(tile: Tile) -> tuple[bool, float, float]:
            top = tile.to_window(tile.x, tile.top)[1]
            return not 0 < top < self._page.top + tile.height / 2, -top, tile.x

        widgets = self._page.walk(restrict=True)
        return sorted((each for each in widgets if isinstance(each, Tile) and not each.painted), key=order)

    @cached_property
    def _played(self) -> set[str]:
        played = {game.address for game in self._profile.all_statistics()}
        return played | {record.address for record in self._profile.unfinished()}

    def _is_known(self, tile: Tile) -> bool:
        game = tile.content.game
        # A stranger's plugin may loop for ever, so its game has no picture until it has been played.
        is_untried = game.runs_own_code and game.address not in self._played
        return _key_of(tile) in self._kept or game.address in self._faulty or is_untried

    def _paint_for_a_while(self, tile: Tile) -> None:
        """Go on with the picture that is under way or, if there is none, start on this tile's."""
        until = time.perf_counter() + _SECONDS_A_FRAME
        self._job = self._job or self._painting(_key_of(tile))
        for _step in self._job:
            if time.perf_counter() > until:
                return
        self._job = None

    def _painting(self, key: _Key) -> Iterator[None]:
        """Paint a picture in small steps, or note that its game is faulty."""
        address, size = key
        try:
            variant = self._profile.load(address)
            yield
            dealt = variant.deal(1)
            for image in StillTable(variant, dealt, size).painting(dealt):  # noqa: B007 (the last is wanted)
                yield
        except FortyfoldError:
            self._faulty.add(address)
            return
        self._kept[key] = Picture(Bitmap.of(image.crop(image.getbbox())))
        if len(self._kept) > _MOST_KEPT:
            del self._kept[next(iter(self._kept))]


def _key_of(tile: Tile) -> _Key:
    width, height = tile.felt_size
    return tile.content.game.address, (width - dp(8), height - dp(8))
