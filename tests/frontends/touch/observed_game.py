"""Starts the game as a player does, and answers a test's questions between its frames.

A question is a line of JSON on stdin: the name of a method of `Observer`, and its arguments. The observer
sets scenes and looks. It never touches: all input comes through the X server.
"""

import json
import random
import select
import sys
import time

from fortyfold import DRAW, Game
from fortyfold.app import MoveTargets
from fortyfold_kivy import launch
from fortyfold_kivy.system import startup
from fortyfold_kivy.table.taps import tapped_count
from tests.frontends.window.staging import shown_part, staged
from tests.support import variant_of, winning_game


class Observer:
    def __init__(self, app):
        from kivy.core.window import Window

        from fortyfold_kivy.widgets import focus

        self.window, self.focus = Window, focus
        self.shell, self.presenter, self.table = app.root, app.presenter, app.root.play.table
        self.presses_and_releases = self.quiet_frames = self.stall_seconds = 0
        self.released_at = 0
        self.questions = sys.stdin.buffer.raw  # without a buffer, in which `select` would not see them
        Window.bind(on_motion=self._count)

    def _count(self, _window, kind, touch):
        if touch.is_touch:
            self.quiet_frames = 0
            self.presses_and_releases += kind != "update"
            self.released_at = time.perf_counter() if kind == "end" else self.released_at

    def answer(self, _elapsed):
        self.quiet_frames += 1
        # A question often follows an answer at once, and need not wait a frame.
        patience = 0
        while select.select([self.questions], [], [], patience)[0]:
            name, *arguments = json.loads(self.questions.readline() or '["quit"]')
            print(json.dumps(getattr(self, name)(*arguments)), flush=True)
            if name == "freeze":
                self.questions.readline()
            time.sleep(arguments[0] if name == "stall" else 0)
            patience = 0 if name in ("state", "stall", "freeze") else 0.005

    def quit(self):
        sys.exit()

    def stall(self, seconds):
        """Make this frame late."""

    def freeze(self):
        """Hold this frame up until the next line comes."""

    # Setting the scene

    def resize(self, size):
        self.window.size = size
        self.quiet_frames = 0

    def _show(self, game):
        self.shell.to_table(lambda: self.presenter.begin(game))
        self.presenter.notices.say(None)
        self.quiet_frames = 0

    def deal(self, game_id, number):
        self._show(Game(variant_of(game_id), number))

    def stage(self, game_id, piles):
        self._show(staged(game_id, **piles))

    def deal_to_win(self, game_id):
        game, moves = winning_game(game_id)
        self._show(game)
        return [str(move) for move in moves]

    def open(self, page):
        self.shell.open(page)
        self.quiet_frames = 0

    # Looking. Points are in pixels from the top left of the window.

    def state(self):
        scene, page = self.table.scene, self.shell.screen if self.shell.pages else None
        focused = self.focus.focused_in(self.shell.screen)
        return {
            "presses_and_releases": self.presses_and_releases,
            "quiet_frames": self.quiet_frames,
            "seconds_since_release": time.perf_counter() - self.released_at,
            "size": list(self.shell.play.size),
            "game": [self.presenter.game.variant.id, self.presenter.game.deal],
            "moves": [str(move) for move in self.presenter.game.moves],
            "won": self.presenter.game.won,
            "held": scene.pointer.held and scene.pointer.held.source,
            "resting": sum(press.is_long for press in scene.fingers.presses.values()),
            "notice": bar.notice.text if (bar := self.shell.play.notice_bar) else "",
            "lesson_move": self.presenter.coach.lit and str(self.presenter.coach.lit),
            "spread": scene.pointer.spread,
            "zoom": scene.view.zoom,
            "lights": [light for _box, light in scene.lights()],
            "hovered": [each.name for each in self.focus.controls_in(self.shell.screen) if each.hovered],
            "page": page and type(page).__name__,
            "scrolled": page and page.scrolled,
            "coasting": bool(page and page.scroll.speed),
            "typed": focused.text if focused and focused.takes_text else None,
            "has_keys": self.shell.screen_keys is not None,
            "move_runs": self.presenter.settings.move_runs,
        }

    def _from_top(self, x, y):
        return x, self.window.height - y

    def _on_screen(self, point):
        x, y = self.table.scene.view.on_screen(point)
        return self._from_top(self.table.x + x, self.table.top - y)

    def _is_clear(self, point):
        return not self.focus.control_at(self.shell.screen, self._from_top(*point))

    def card(self, pile, count=1):
        """A point on the part of a card that shows, and on no button of a notice."""
        x, y, width, height = shown_part(self.table.scene, pile, count)
        shares = [(0.5, 0.5), (0.2, 0.2), (0.8, 0.2), (0.2, 0.8), (0.8, 0.8)]
        points = (self._on_screen((x + width * across, y + height * down)) for across, down in shares)
        return next(filter(self._is_clear, points), None)

    def edge(self, pile):
        """The middle of the upper edge of a pile's top card."""
        card = self.table.scene.pointer.spots(pile)[-1]
        return self._on_screen((card.center[0], card.y))

    def path(self, text):
        """Where a finger takes the cards of a move, and where it lets them go."""
        game = self.presenter.game
        move = game.variant.parse_move(text)
        if move == DRAW:
            return [self.card("stock")]
        goal = self.table.scene.geometry.group_box(move.target, game.position[move.target])
        return [self.card(move.source, move.count), self._on_screen(goal.center)]

    def felt(self):
        """The point of the table that is furthest from all cards and places."""
        scene, position = self.table.scene, self.presenter.game.position
        piles = [scene.geometry.group_box(name, position[name], 999) for name in scene.geometry.places]
        x, y, width, height = scene.view.visible
        points = [
            (x + width * across / 10, y + height * down / 10)
            for across in range(1, 10)
            for down in range(1, 10)
        ]
        points = [point for point in points if self._is_clear(self._on_screen(point))]
        return self._on_screen(max(points, key=lambda point: min(pile.distance(point) for pile in piles)))

    def control(self, name):
        (found,) = (each for each in self.focus.controls_in(self.shell.screen) if each.name == name)
        return self._from_top(*self.focus.box_of(found).center)

    def keys(self):
        return {key: self._from_top(*box.center) for key, box in self.shell.screen_keys.keys()}  # noqa: SIM118

    def review_places(self):
        """Where the review's picture has the bottom of each pile, and which move it shows."""
        (board,) = (each for each in self.shell.screen.walk() if hasattr(each, "boxes"))
        return self.shell.screen.cursor, {
            name: board.boxes[name][0] for name in board.boxes if name[0] == "t"
        }

    def some_move(self, seed):
        """A legal move, its path, and whether a tap can mean nothing else. None if there is no move."""
        variant, position = self.presenter.game.variant, self.presenter.game.position
        moves = [move for move in variant.legal_moves(position) if not self.presenter.session.warning(move)]
        random.Random(seed).shuffle(moves)
        for move in moves:
            if (path := self.path(str(move)))[0] is None:
                continue
            if move == DRAW:
                return str(move), path, True
            targets = MoveTargets(variant, position, move.source, move.count)
            takes = tapped_count(variant, position, move.source, move.count)
            return str(move), path, len(targets.plans) == 1 and bool(targets.best()) and takes == move.count
        return None


def observe(_elapsed):
    from kivy.app import App

    observer = Observer(App.get_running_app())
    Clock.schedule_interval(lambda elapsed: observer.answer(elapsed), 0)


if __name__ == "__main__":
    startup.prepare_kivy()
    from kivy.clock import Clock

    Clock.schedule_once(observe, 0.01)
    launch("forty-thieves", 1)
