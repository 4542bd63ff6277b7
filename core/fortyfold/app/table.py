"""The game on the table, and the one that it displaced. Each change is saved, then announced."""

import json
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from functools import cached_property

from fortyfold.app.dealer import Choice, Dealer
from fortyfold.app.events import Dealt, Event
from fortyfold.app.profile import GameName
from fortyfold.app.proofs import keep_proof, proof_of
from fortyfold.engine.game import Game
from fortyfold.engine.jobs import Job, run
from fortyfold.engine.variant import Variant
from fortyfold.errors import FortyfoldError
from fortyfold.hints.adviser import Adviser
from fortyfold.hints.review import Review
from fortyfold.model.moves import Move
from fortyfold.model.position import Position
from fortyfold.rulefile.writer import fingerprint, resolved
from fortyfold.solver.deals import Deal
from fortyfold.storage.rows import digest_of

LOST_POSITIONS = "lost position"  # the topic of the player's own puzzles


class Table:
    def __init__(self, dealer: Dealer, choice: Choice) -> None:
        self._dealer, self._profile = dealer, dealer.profile
        self._paused = False
        self._adviser: Adviser | None = None
        self._hinted_at: Position | None = None
        self._show_choice(choice)

    @property
    def adviser(self) -> Adviser:
        """What the solver knows of the game on the table."""
        if self._adviser is None:
            self._adviser = Adviser(self.game)
            if self.proof:
                self._adviser.remember(self.proof.line)
        return self._adviser

    @cached_property
    def proof(self) -> Deal | None:
        """The winning line and the level of the deal on the table, if it is proven."""
        return proof_of(self.game, self._profile)

    def switch(self, game: GameName, deal: int | None, winning_line: Sequence[Move] = ()) -> None:
        """Put the game away, and show another. If that one is faulty, this one stays."""
        self._put_away()
        try:
            choice = self._dealer.choose(game, deal)
            keep_proof(choice.game, winning_line, self._profile)
            self._show_choice(choice)
        finally:
            self._run_clock()

    def begin(self, game: Game, winning_line: Sequence[Move] = ()) -> None:
        """Show another deal. The one that it displaces can be had back until a move is made."""
        self._put_away()
        is_same_slot = _slot_of(game) == _slot_of(self.game)
        if not is_same_slot:
            displaced = self._dealer.saved(game.variant.rules.address, game.daily)
        elif self.awaits_deal or (self.displaced and self.displaced.steps and not self.game.steps):
            displaced = self.displaced  # a second New still leads back to the game in play
        else:
            displaced = self.game
        self._win_if_decided(displaced)
        keep_proof(game, winning_line, self._profile)
        self.show(game, displaced, replaces_unseen=self.awaits_deal and is_same_slot)

    def open_daily(self, variant: Variant, day: date, number: int) -> None:
        """Show a day's challenge. The game that is left keeps its deal."""
        if _slot_of(self.game) == (variant.rules.address, day.isoformat()) and not self.game.over:
            return
        self._put_away()
        try:
            game = self._dealer.daily(variant, day, number)
        finally:
            self._run_clock()
        self.show(game, None if game.steps or self.game.daily else self.game)

    def return_from_daily(self) -> bool:
        """Leave a challenge for its game's deal under way. Return False if there is no such deal."""
        saved = self._dealer.saved(self.game.variant.rules.address) if self.game.daily else None
        if saved is None or not saved.steps or saved.daily:
            return False
        self._put_away()
        self.show(saved)
        return True

    def reload(self) -> None:
        """Show the deal under way as it is stored, after a restore has added to it."""
        if saved := self._dealer.saved(*_slot_of(self.game)):
            self.show(saved)

    def show(
        self,
        game: Game,
        displaced: Game | None = None,
        *,
        awaits_deal: bool = False,
        replaces_unseen: bool = False,
    ) -> None:
        self.game, self.displaced, self.awaits_deal = game, displaced, awaits_deal
        self._adviser = None
        vars(self).pop("proof", None)
        self._hinted_at = None
        self._run_clock()
        with self._profile.saves() as store:
            if not (game.won or game.imported):
                store.recall_help(game)
            store.save(game, replaces_unseen=replaces_unseen)
        self._profile.listeners.send(Dealt(game))

    def count_hint(self, game: Game, position: Position) -> None:
        """Count a hint that was given. Asking again before the next move is the same hint."""
        if game is self.game and position is not self._hinted_at:
            self._hinted_at = position
            game.hints_used += 1
            self.save()

    def review(self) -> Job[Review]:
        """Review the game, and keep the position before the move that is proved to have lost it."""
        game, job = self.game, self.adviser.review()
        positions = [game.first, *(step.position for step in game.steps)]

        def kept() -> Job[Review]:
            review = yield from job
            if review.winnable is not None and review.lost == review.winnable + 1 and not game.imported:
                self._keep_as_puzzle(game, positions[review.winnable], review)
            return review

        return kept()

    def _keep_as_puzzle(self, game: Game, position: Position, review: Review) -> None:
        """Save a position with its own rules, as a game is, in the form that `PuzzleBook` reads."""
        rules, written = game.variant.rules, game.variant.write_position(position)
        entry = {
            "game": [resolved(rules), rules.id, rules.address],
            "deal": game.deal,
            "position": written,
            "line": " ".join(map(str, review.line)),
            "mistake": str(review.played),
        }
        key = f"{fingerprint(rules)} {digest_of(json.dumps(written))}"
        self._profile.note_progress(LOST_POSITIONS, key, note=json.dumps(entry))

    def reword(self) -> None:
        """Compile the rules of both games again, since their sentences are in the former language."""
        for game in filter(None, (self.game, self.displaced)):
            rules = game.variant.rules
            with suppress(FortyfoldError):  # its plugin has gone, so it keeps its sentences
                game.variant = self._profile.catalog.restore(resolved(rules), rules.id, rules.address)
        self._adviser = None

    def set_paused(self, paused: bool) -> None:
        self._paused = paused
        self._run_clock()
        with self._profile.saves() as store:
            store.save(self.game)
            if paused:  # a phone may end the app without another word
                store.flush()

    def changed(self, event: Event) -> None:
        self.save()
        self._profile.listeners.send(event)

    def save(self) -> None:
        with self._profile.saves() as store:
            store.save(self.game)

    def _show_choice(self, choice: Choice) -> None:
        self._win_if_decided(choice.displaced)
        self.show(choice.game, choice.displaced, awaits_deal=choice.awaits_deal)

    def _win_if_decided(self, game: Game | None) -> None:
        """Play out a game that is being given up although it is decided, so that it counts as won."""
        if game is None or game.over or not game.steps:
            return
        with suppress(FortyfoldError):  # a failing plugin must not stand in the way of the next deal
            if line := run(Adviser(game).finish()):
                game.resume()
                game.play(*line)
                with self._profile.saves() as store:
                    store.save(game)

    def _put_away(self) -> None:
        """Stop the clock of the game on the table, and save it."""
        self.game.pause()
        self.save()

    def _run_clock(self) -> None:
        if self._paused:
            self.game.pause()
        else:
            self.game.resume()


def _slot_of(game: Game) -> tuple[str, str | None]:
    return game.variant.rules.address, game.daily
