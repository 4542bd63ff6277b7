"""Moves that cannot cost the win, and positions that are plainly lost, as far as the traits prove it.

A card is safe to send home when any win that keeps it in play can be copied without it. Whatever that win
puts on the card must be able to go home instead, and so must whatever it puts on those cards in turn. A
card can surely go home once every copy of every card before it is there. That needs foundations on which
each card has just one place. Games of pairs have a proof of their own, in `last_pairs.py`.
"""

from collections import Counter
from collections.abc import Callable
from functools import cache
from itertools import chain, compress

from fortyfold.engine.traits import Builds, Draws, HoldsOne, HoldsSome, Lifts, Sweeps, Veto, traits_of
from fortyfold.engine.variant import Variant
from fortyfold.i18n import _
from fortyfold.model.cards import Card, Cards
from fortyfold.model.moves import Move
from fortyfold.model.piles import Kind, Pile
from fortyfold.model.position import Position
from fortyfold.solver.facts.assumptions import Assumptions, trait_of
from fortyfold.solver.facts.ladders import Ladders
from fortyfold.solver.facts.last_pairs import LastPairs, only_pairs_leave
from fortyfold.solver.memory import Memo


class SafeMoves:
    """Finds safe moves. In a game for which none can be proved, `sources` is empty.

    The moves are safe for as long as the stock does no more than `draws` says. Without `draws`, they wait
    until it has run out for good.
    """

    def __init__(self, variant: Variant, assumptions: Assumptions, draws: Draws | None) -> None:
        self._variant, self._draws = variant, draws
        self._copies = Counter(variant.rules.deck)
        self._foundations = {
            place: pile.name for place, pile in enumerate(variant.piles) if pile.kind == "foundation"
        }
        self._has_twins = len(self._copies) < len(variant.rules.deck)
        self._ladders = Ladders(variant)
        self._taken = self._ladders.taken
        self._shares_base = assumptions.shares_base
        self._wanted, self._needs = Memo(self._safe_cards), cache(self._cards_needed_home)
        self.sources: list[int] = []  # the places in `position.piles` whose top card may be sent home
        self.awaited: list[int] = []  # while any of these piles holds a card, no move is safe
        self._last_pass = 0 if draws else assumptions.runs_out.redeals if assumptions.runs_out else None
        self._pairs: LastPairs | None = None
        if self._is_provable(assumptions):
            piles, awaited = list(enumerate(variant.piles)), self._awaited_kinds(assumptions)
            givers = [place for place, pile in piles if self._is_source(pile)]
            self.awaited = [place for place, pile in piles if pile.kind in awaited]
            if isinstance(assumptions.settles, Sweeps):
                self.sources, self._pairs = givers, LastPairs(variant, givers)
            else:
                self.sources = [place for place in givers if not self._may_be_held(variant.piles[place])]
        self._is_awaited, self._is_home = (
            [place in places for place in range(len(variant.piles))]
            for places in (self.awaited, self._foundations)
        )

    def __call__(self, position: Position) -> Move | None:
        """Return a safe move, if there is one."""
        piles = position.piles
        if not self.sources or (self.awaited and any(compress(piles, self._is_awaited))):
            return None
        if self._last_pass and position.redeals_used < self._last_pass:
            return None
        if self._pairs:
            return self._pairs.move(position)
        if wanted := self._wanted[tuple(compress(piles, self._is_home))]:
            for place in self.sources:
                if (cards := piles[place]) and cards[-1] in wanted:
                    return Move(position.names()[place], wanted[cards[-1]])
        return None

    def safe_cards(self, foundations: tuple[Cards, ...]) -> dict[Card, str]:
        """Return the cards that are safe to send to these foundations, each with the one that takes it."""
        return self._wanted[foundations]

    def _safe_cards(self, foundations: tuple[Cards, ...]) -> dict[Card, str]:
        base = next((pile[0].rank for pile in foundations if pile), None) if self._shares_base else None
        if not self.sources or (self._shares_base and base is None):
            return {}
        all_home = set[Card]().union(*foundations)
        if self._has_twins:
            counts = Counter(chain.from_iterable(foundations))
            all_home = {card for card in all_home if counts[card] == self._copies[card]}
        needs, wanted = self._needs(base), dict[Card, str]()
        for name, pile in zip(self._foundations.values(), foundations, strict=True):
            for card in self._taken(name, pile) if pile else self._ladders.starters(name, base):
                if card not in all_home and any(map(all_home.issuperset, needs.get(card, ()))):
                    wanted.setdefault(card, name)
        return wanted

    def _is_provable(self, assumptions: Assumptions) -> bool:
        """Return whether either proof fits this game."""
        draws, goal, variant = self._draws, assumptions.goal, self._variant
        if not (assumptions.moves_are_known and goal) or self._last_pass is None:
            return False
        vetoes = [trait_of(rule.allows, Veto) for rule in variant.compiled.pile_rules.values()]
        if (draws and draws.to == "foundation") or any(
            each.singles_out and not each.relents for each in vetoes if each
        ):
            return False
        if isinstance(assumptions.settles, Sweeps):
            return assumptions.goal_is_usual and only_pairs_leave(variant)
        is_usual = goal.needs == "foundations" and all(map(self._is_known, variant.piles))
        return is_usual and self._ladders.have_one_place_for_each_card(self._shares_base)

    def _is_known(self, pile: Pile) -> bool:
        """Return whether a pile takes cards only as a column, a cell or a foundation is known to."""
        rule = self._variant.pile_rule(pile.name)
        if pile.kind == "foundation" or not rule.accepts:
            return True
        usual = (Builds,) if pile.kind == "tableau" else (HoldsOne, HoldsSome)
        return bool(trait_of(rule.lifts, Lifts)) and isinstance(traits_of(rule.accepts), usual)

    def _may_be_held(self, pile: Pile) -> bool:
        """Return whether a veto may keep a pile's top card from going anywhere."""
        veto = trait_of(self._variant.pile_rule(pile.name).allows, Veto)
        return bool(veto and pile.kind in veto.singles_out)

    def _is_source(self, pile: Pile) -> bool:
        lifts, draws = trait_of(self._variant.pile_rule(pile.name).lifts, Lifts), self._draws
        if pile.kind == "foundation" or not lifts or lifts.groups == "whole":
            return False
        # Taking a card from the waste changes what later passes turn up, unless they show every card.
        return not (pile.kind == "waste" and draws and draws.redeals and (draws.count > 1 or draws.shuffles))

    def _awaited_kinds(self, assumptions: Assumptions) -> set[Kind]:
        """Return the piles whose cards may yet need any card: to fill a column, or to be carried off."""
        awaited = {*assumptions.refills_from, *(assumptions.settles.awaits if assumptions.settles else ())}
        if "reserve" in awaited and self._draws and self._draws.to == "reserves":  # they may get more cards
            awaited.add("stock")
        needs_full_columns = self._draws and self._draws.needs_full_columns
        skips_gaps = self._variant.rules.stock.gaps == "skip"  # so a pile that is emptied early gets no card
        deals_rows = self._draws and self._draws.to == "tableau"
        if needs_full_columns or skips_gaps or (deals_rows and self._lifts_heaps()):
            awaited.add("stock")
        if awaited & {"stock", "waste"}:
            return awaited | {"stock", "waste"}
        return awaited if self._draws else awaited | {"stock"}

    def _lifts_heaps(self) -> bool:
        """Return whether a card may have to leave with others on it that are not in sequence."""
        return not self._groups_lifted() <= {"one", "run"}

    def _groups_lifted(self) -> set[str]:
        """Return the kinds of group that may leave the piles in play."""
        piles = [pile.name for pile in self._variant.piles if pile.kind != "foundation"]
        lifts = [self._variant.pile_rule(name).lifts for name in piles]
        return {traits.groups if (traits := trait_of(each, Lifts)) else "any" for each in lifts if each}

    def _cards_needed_home(self, base: int | None) -> dict[Card, list[set[Card]]]:
        """Return, for each card, some sets of cards. It is safe once all of any one set are home."""
        variant, faces = self._variant, self._copies
        if not (before := self._ladders.cards_before(base)):
            return {}
        heaps, singly = self._lifts_heaps(), self._groups_lifted() == {"one"}
        rules = {variant.pile_rule(pile.name): pile.name for pile in variant.piles if pile.kind == "tableau"}
        columns = [name for name in rules.values() if not (singly and self._takes_anything(name))]
        fitting = {
            card: set[Card]().union(*[self._taken(name, (card,)) for name in columns]) for card in faces
        }
        takes_back = any(variant.pile_rule(name).lifts for name in self._foundations.values())

        def needed_to_spare(under: Card) -> set[Card]:
            """Return what must be home so that the cards that fit on this one can do without it."""
            if heaps:  # such a card may carry others, and so could not go home instead
                return fitting[under]
            # By then `under` is home, and so are those before it. A group could not follow it there at once.
            home = before[under] | ({under} if singly and faces[under] == 1 else set())
            return set[Card]().union(*[before[card] for card in fitting[under]]) - home

        # Cards may return from a foundation to carry others in turn.
        involved = {card: {card, *fitting[card], *(before[card] if takes_back else ())} for card in faces}
        for between in faces:
            for cards in involved.values():
                if between in cards:
                    cards |= involved[between]
        needs = {card: needed_to_spare(card) for card in faces}
        ways = {card: [before[card].union(*map(needs.__getitem__, involved[card]))] for card in faces}
        for card in () if takes_back else faces:  # or else there is simply no card left to put on it
            ways[card].append(before[card] | fitting[card])
        return ways

    def _takes_anything(self, name: str) -> bool:
        """Return whether a column takes the same cards whatever lies there, so that it needs none to stay."""
        faces, allows = set(self._copies), self._variant.pile_rule(name).allows
        if any(self._taken(name, pile) != faces for pile in [(), *zip(faces)]):
            return False
        card, names = next(iter(faces)), [pile.name for pile in self._variant.piles]
        full = Position(dict.fromkeys(names, (card,)))
        emptied, moves = full.replace({name: ()}), [Move(source, name) for source in names if source != name]
        return not allows or all(allows(emptied, move) or not allows(full, move) for move in moves)


def dead_end_finder(variant: Variant, assumptions: Assumptions) -> Callable[[Position], str | None] | None:
    """Return a function that says why a position is lost, or None if this game has no such dead end."""
    draws, goal, turns_up = assumptions.draws, assumptions.goal, assumptions.turns_up
    if not (assumptions.table_is_usual and draws and goal and turns_up):
        return None
    if not draws.needs_full_columns or goal.needs != "foundations" or "stock" in turns_up.refills_from:
        return None
    columns = sum(pile.kind == "tableau" for pile in variant.piles)
    givers = [
        place
        for place, pile in enumerate(variant.piles)
        if pile.kind != "stock" and (pile.kind != "foundation" or variant.pile_rule(pile.name).lifts)
    ]

    def why_lost(position: Position) -> str | None:
        piles = position.piles
        if position.get("stock") and sum([len(piles[place]) for place in givers]) < columns:
            return _("Too few cards are left to fill every column, so the stock can never be dealt.")
        return None

    return why_lost
