"""Choosing the game to put on the table: the saved one, or a new deal by the rule file as it reads now."""

import random
from collections.abc import Callable, Iterator
from datetime import date
from typing import NamedTuple

from fortyfold.app.events import Alert
from fortyfold.app.profile import GameName, Profile
from fortyfold.engine.game import Game
from fortyfold.engine.scoring import GameScoring
from fortyfold.engine.variant import Variant
from fortyfold.errors import FortyfoldError, SaveError
from fortyfold.i18n import _, listed
from fortyfold.model.shuffling import LAST_RANDOM_DEAL
from fortyfold.solver.deals import LEVELS, levels_of, rated_deal
from fortyfold.storage.records import Record
from fortyfold.storage.settings import DIFFICULTIES, Difficulty, difficulties_in, difficulty_entries

_DEALS_NOT_REPEATED = 1000


class Choice(NamedTuple):
    """The game that was chosen for the table."""

    game: Game
    displaced: Game | None = None  # the deal under way, where another was asked for by number
    awaits_deal: bool = False  # it was dealt at random, and a search for a winnable deal is due


class Dealer(NamedTuple):
    profile: Profile
    now: Callable[[], float]

    def deal(self, variant: Variant, number: int | None = None) -> Game:
        """Deal a game, at random unless it has a number."""
        number = random.randint(1, LAST_RANDOM_DEAL) if number is None else number
        return Game(variant, number, scoring=self.scoring_for(variant), now=self.now)

    def scoring_for(self, variant: Variant) -> GameScoring:
        return variant.scoring_mode(self.profile.settings.scoring)

    def difficulty(self, variant: Variant) -> Difficulty:
        """Return which deals the player wants of a game. A level that it no longer has means any proven."""
        chosen = difficulties_in(self.profile.settings).get(variant.rules.address, self._usual_difficulty)
        return "winnable" if chosen in LEVELS and chosen not in levels_of(variant) else chosen

    def keep_difficulty(self, variant: Variant, difficulty: str) -> None:
        """Save the choice for one game. If it is the usual one, the game follows the option again."""
        if difficulty not in DIFFICULTIES or (difficulty in LEVELS and difficulty not in levels_of(variant)):
            message = _('{game} has no "{level}" deals. Ask for {levels}.')
            levels = listed(("any", "winnable", *levels_of(variant)), "or")
            raise FortyfoldError(message.format(game=variant.name, level=difficulty[:40], levels=levels))
        chosen = difficulties_in(self.profile.settings) | {variant.rules.address: difficulty}
        if difficulty == self._usual_difficulty:
            del chosen[variant.rules.address]
        self.profile.change_settings(difficulty=difficulty_entries(chosen))

    @property
    def _usual_difficulty(self) -> Difficulty:
        return "winnable" if self.profile.settings.winnable_deals else "any"

    def played(self, variant: Variant) -> list[int]:
        """Return the numbers of a game's latest deals, newest first."""
        return [record.deal for record in self.profile.history(variant, _DEALS_NOT_REPEATED)]

    def choose(self, game: GameName | None, number: int | None) -> Choice:
        """Return a game's deal under way, or else a new deal. With no game, take the one played last."""
        if game is not None:
            return self._choose_deal(game, number)
        with self.profile.saves() as store:
            last = store.last_record()
        if (
            last
            and last.daily
            and last.moves
            and number is None
            and (daily := self.saved(last.address, last.daily))
        ):
            return Choice(daily)
        for address in self._games_to_open(last):
            try:
                return self._choose_deal(address, number)
            except FortyfoldError as error:
                self._alert(str(error))
        raise FortyfoldError("\n".join([_("No game can be played."), *self.profile.problems]))

    def daily(self, variant: Variant, day: date, number: int) -> Game:
        """Return a day's challenge as it was left, or else newly dealt."""
        game = self.saved(variant.rules.address, day.isoformat(), variant)
        if game is None or not game.steps:
            game = self.deal(variant, number)
            game.daily = day.isoformat()
        return game

    def saved(self, address: str, daily: str | None = None, loaded: Variant | None = None) -> Game | None:
        """Return a game's deal under way, or its challenge of a day, if it has one that opens."""
        try:
            with self.profile.saves() as store:
                return store.resume(address, self.profile.catalog, daily, loaded)
        except SaveError as error:
            self._alert(str(error))
            return None

    def reload(self, variant: Variant) -> Variant:
        """Return a game as its rule file reads now; as it was, if the file is gone or faulty."""
        try:
            self.profile.catalog.refresh()
            return self.profile.load(variant.rules.address)
        except FortyfoldError as error:
            self._alert(_("{game} keeps its former rules. {reason}").format(game=variant.name, reason=error))
            return variant

    def follow_rules(self, game: Game, variant: Variant) -> Game:
        """Deal the same number again if the game is not begun and its rules are no longer `variant`."""
        if game.steps or game.daily or game.imported or game.variant.rules == variant.rules:
            return game
        return self.deal(variant, game.deal)

    def _games_to_open(self, last: Record | None) -> Iterator[str]:
        """Yield the game played last, then all others with the best known first."""
        if last:
            yield last.address
        yield from (game.address for game in self.profile.catalog.by_fame())

    def _choose_deal(self, game: GameName, number: int | None) -> Choice:
        try:
            variant = self.profile.load(game)
        except FortyfoldError:  # the file is gone or broken, but a save holds its own rules
            saved = self.saved(self.profile.address_of(game))
            if saved and number in (None, saved.deal):
                return Choice(saved)
            raise
        former = self.profile.former_address(game, variant)
        if former and (saved := self.saved(former)) and saved.steps and number in (None, saved.deal):
            return Choice(saved)
        saved = self.saved(variant.rules.address, loaded=variant)
        if saved and number in (None, saved.deal):
            return Choice(self.follow_rules(saved, variant))
        difficulty = self.difficulty(variant) if number is None else "any"
        if difficulty in LEVELS:
            number = rated_deal(variant, difficulty, self.played(variant)).number
        displaced = saved if saved and saved.steps else None
        return Choice(self.deal(variant, number), displaced, awaits_deal=difficulty == "winnable")

    def _alert(self, text: str) -> None:
        self.profile.listeners.send(Alert(text))
