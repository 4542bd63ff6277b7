"""Sets: cards that leave the table together, such as two that add up to 13."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from itertools import combinations, groupby, starmap

from attrs import evolve

from fortyfold.engine.rules import AfterMove, Allows, PileRule, Refusal
from fortyfold.engine.traits import (
    Footprint,
    Settles,
    Sweeps,
    TakesSets,
    Traits,
    covering,
    declare,
    finest,
    finest_seen,
    joined,
    traits_of,
)
from fortyfold.i18n import N_, _, game_text, listed, ngettext
from fortyfold.model.cards import ALL_CARDS, JACK, SUIT_NAMES, Card, Cards
from fortyfold.model.moves import Move
from fortyfold.model.piles import kind_of
from fortyfold.model.position import Position
from fortyfold.parts.conditions import (
    Scope,
    Verdict,
    blaming,
    check_keys,
    provided,
    sample_move,
    verdict,
)
from fortyfold.parts.fits import MATCHES, Followers
from fortyfold.parts.keys import paragraph
from fortyfold.parts.phrases import cards_phrase, piles_phrase, sentence
from fortyfold.parts.piles import face_up_count
from fortyfold.parts.written_traits import set_traits
from fortyfold.rulefile.entry_keys import CardSet
from fortyfold.rulefile.schema import Rules
from fortyfold.rulefile.selectors import SelectorError, Viewpoint, select_cards
from fortyfold.rulefile.words import a_rank, rank_number

_REMEMBERED = 20_000  # groups of cards, for each question about a set
_TRAYS = ("tray", "any-to-tray")
# Translators: {cards} is "two cards", "an Ace and a Jack" or the like, and these say more about them.
_MATCHING = {
    "same-suit": N_("are of one suit"),
    "same-color": N_("are of one colour"),
    "alternate-color": N_("differ in colour"),
    "other-suit": N_("differ in suit"),
    "same-suit-or-rank": N_("share a suit or a rank"),
}


class SetRule:
    """One entry of `sets`: which cards make the set, and which move removes it."""

    def __init__(self, rules: Rules, keys: CardSet) -> None:
        self._rules, self.keys = rules, keys
        self.size = (
            len(keys.ranks) if isinstance(keys.ranks, tuple) else None if keys.size == "any" else keys.size
        )
        self.play = keys.play or ("one" if self.size == 1 else "pair")
        self.homes = rules.select(keys.to or "f")
        self.tray = next(iter(rules.select("c")), "") if self.play in _TRAYS else ""
        givers = rules.select(keys.from_) if keys.from_ else rules.select.names
        self.givers = tuple(
            name
            for name in givers
            if name[0] != "f" and name != self.tray and (name != "stock" or rules.stock.to == "play")
        )
        self._line = rules.select("t")
        self._covers = {name: rules.select("covering", Viewpoint(name)) for name in self._line}
        self._allowed = None if keys.cards is None else select_cards(keys.cards)
        self._sums = (keys.sum,) if isinstance(keys.sum, int) else keys.sum or ()
        self._ranks = Counter(map(rank_number, keys.ranks)) if isinstance(keys.ranks, tuple) else None
        self._matches = MATCHES[keys.match] if keys.match else None
        self._faces = [card for card in dict.fromkeys(rules.deck) if not card.joker]
        self._reach = {
            name: rules.select(keys.reach, Viewpoint(name, name)) for name in self._line if keys.reach
        }
        self._is_pair = self.play == "pair" and self.size == 2 and not keys.between  # two cards say it all
        self._is_complete = (self.play, self.size) in (("pair", 2), ("one", 1))  # by the move's own cards
        self._when = cache(self._condition)
        self._ranks_fit = lru_cache(_REMEMBERED)(self._could_be_its_ranks)
        self._ranks_after = lru_cache(_REMEMBERED)(self._cards_of_fitting_ranks)
        self.could_grow = lru_cache(_REMEMBERED)(self._could_grow)
        self.is_whole = lru_cache(_REMEMBERED)(self._is_whole)
        self._next_cards = lru_cache(_REMEMBERED)(self._cards_that_grow)
        self._first_cards = self._next_cards(())
        self._check()
        self.description, self.handling = self._describe(), self._handling()
        self.traits = set_traits(
            rules, keys, finds_partners=self.play in ("pair", "one") and not self._is_complete
        )

    @property
    def is_unconditional(self) -> bool:
        """Whether every move that `accepts` allows removes this set, wherever its card comes from."""
        keys = self.keys
        is_simple = self._is_pair or (self.size == 1 and not keys.between)
        takes_back = any(group.table.take_back for group in self._rules.foundation_groups)
        has_tray = any(each.play in _TRAYS for each in self._rules.sets)
        bars_some = keys.when or keys.reach or keys.from_ or self._rules.pulls  # a buried card is in no set
        return is_simple and not (bars_some or takes_back or has_tray)

    @cached_property
    def targets(self) -> tuple[str, ...]:
        """The piles that the player moves a card to, in order to remove this set."""
        if self.play in ("pair", "ends"):
            return self.givers
        return (self.tray,) if self.tray else self.homes

    @cached_property
    def takes_on(self) -> Followers:
        """For every card, those that may be put on it as part of this set, if it is played in that way."""
        table: dict[Card, frozenset[Card]] = dict.fromkeys(ALL_CARDS, frozenset())
        if self.play in ("pair", "ends"):
            deck = frozenset(self._rules.deck)
            jokers = deck.difference(self._faces) if self.size == 2 else frozenset()
            table |= {card: self._next_cards((card,)) & deck | jokers for card in self._faces}
            table |= dict.fromkeys(jokers, deck)
        return table

    def accepts(self, pile: Cards, arriving: Cards) -> bool:
        """Return whether cards that arrive on one of the `targets` could be this set, or part of it."""
        if self.play == "pile":
            return self.is_whole(arriving)
        if len(arriving) != 1:
            return False
        if self.play == "one":
            return arriving[0] in self._first_cards
        if self.tray:
            return self.could_grow(pile + arriving)
        return bool(pile) and arriving[0] in self.takes_on[pile[-1]]

    def may_go(self, source: str, target: str) -> bool:
        """Return whether a move between two piles could ever play this set."""
        return self._when(source, target) is not False

    def is_played_by(self, position: Position, move: Move) -> bool:
        """Return whether a move removes this set, or adds to it in the tray."""
        holds = self._when(move.source, move.target)
        if holds is False or not (holds is True or holds(position, move)):
            return False
        pile, cards = position[move.target], position[move.source][-move.count :]
        if self._is_pair:
            return move.count == 1 and bool(pile) and cards[0] in self.takes_on[pile[-1]]
        if not self.accepts(pile, cards) or (self.keys.between and not self._lies_between(position, move)):
            return False
        if self.play == "ends":
            return self.is_whole(tuple(position[name][-1] for name in self._stretch(position, move)))
        if self.play in ("pile", "any-to-tray") or self._is_complete:
            return True
        held = cards if self.play == "one" else (*pile, *cards) if self.tray else (pile[-1], *cards)
        return self._partners(position, held, (move.source, move.target)) is not None

    def removed(self, position: Position, move: Move) -> tuple[Position, list[str]] | None:
        """Take a position just after a move. If that played this set, return it with the set on its heap.

        The second value is the piles that gave the cards.
        """
        if (holds := self._when(move.source, move.target)) is False:
            return None
        if self._is_pair and holds is True and len(self.homes) == 1:  # the common case, without looking back
            pair = position[move.target][-2:]
            if not (move.count == 1 and len(pair) == 2 and pair[1] in self.takes_on[pair[0]]):
                return None
            return position.transfer(move.target, self.homes[0], 2), [move.source, move.target]
        before, givers = position.transfer(move.target, move.source, move.count), [move.source]
        if not self.is_played_by(before, move):
            return None
        home = self._home_of(before[move.source][-1])
        if self.tray:
            held = position[self.tray]
            return position.transfer(self.tray, home, len(held) if self.is_whole(held) else 0), givers
        if self.play == "pile":
            return position, givers
        if self.play == "one":
            home, others = move.target, self._partners(before, position[move.target][-1:], givers)
        else:
            position, givers = position.transfer(move.target, home, 2), [move.source, move.target]
            if self.play == "ends":
                others = [name for name in self._stretch(before, move) if name not in givers]
            else:
                others = self._partners(position, position[home][-2:], ())
        for name in others or ():
            position = position.transfer(name, home)
        if len(self.homes) > 1 and self._ranks:  # a foundation that goes on from the set needs it in order
            order, count = list(self._ranks), self._ranks.total()
            laid = sorted(
                position[home][-count:], key=lambda card: order.index(card.rank) if card.rank else 0
            )
            position = position.replace({home: (*position[home][:-count], *laid)})
        return position, [*givers, *(others or ())]

    def _is_whole(self, cards: Cards) -> bool:
        """Return whether some cards are this set. A joker makes a pair with any card."""
        if self.size == len(cards) == 2 and any(card.joker for card in cards):
            return True
        is_full = len(cards) == self.size if self.size else len(cards) > 1
        return (
            is_full
            and self.could_grow(cards)
            and (not self._sums or self._total([card.rank for card in cards]) in self._sums)
        )

    def _could_grow(self, cards: Cards) -> bool:
        """Return whether some cards are this set or the beginning of it, as far as they themselves show."""
        return (
            not any(card.joker for card in cards)
            and (self._allowed is None or self._allowed.issuperset(cards))
            and self._ranks_fit(tuple([card.rank for card in cards]))
            and (not self._matches or all(starmap(self._matches, combinations(cards, 2))))
        )

    def _could_be_its_ranks(self, ranks: tuple[int, ...]) -> bool:
        keys, is_full = self.keys, len(ranks) == self.size
        return (
            len(ranks) <= (self.size or len(ranks))
            and (
                not self._sums
                or (self._total(ranks) in self._sums if is_full else self._total(ranks) <= max(self._sums))
            )
            and (self._ranks is None or all(ranks.count(rank) <= self._ranks[rank] for rank in ranks))
            and (keys.ranks != "same" or len(set(ranks)) <= 1)
            and (keys.ranks != "sequence" or _in_sequence(ranks, self._rules.rank_order))
        )

    def _total(self, ranks: Sequence[int]) -> int:
        court = self.keys.court
        return sum(ranks) if court is None else sum([court if rank >= JACK else rank for rank in ranks])

    def _partners(
        self, position: Position, held: Cards, used: Sequence[str], tried: set[object] | None = None
    ) -> list[str] | None:
        """Return the first columns whose free top cards complete a set, or None if there are none."""
        if self.is_whole(held):
            return []
        wanted, tried = self._next_cards(held), set() if tried is None else tried
        for name, pile in position.items():
            if pile and pile[-1] in wanted and name in self._covers and name not in used:
                if any(map(position.__getitem__, self._covers[name])):
                    continue
                if len(held) + 1 == self.size:
                    return [name]
                grown = (*held, pile[-1].up)
                key = tuple(sorted([(card.rank, card.suit if self.keys.match else "") for card in grown]))
                if key not in tried:
                    tried.add(key)
                    if (others := self._partners(position, grown, (*used, name), tried)) is not None:
                        return [name, *others]
        return None

    def _cards_that_grow(self, cards: Cards) -> frozenset[Card]:
        """Return the cards, face up and face down, with which these could still become the set."""
        fitting = (
            self._ranks_after(tuple([card.rank for card in cards])) if self.could_grow(cards) else frozenset()
        )
        if not (matches := self._matches):
            return fitting
        return frozenset([card for card in fitting if all(matches(each, card) for each in cards)])

    def _cards_of_fitting_ranks(self, ranks: tuple[int, ...]) -> frozenset[Card]:
        fitting = {rank for rank in self._rules.rank_order if self._ranks_fit((*ranks, rank))}
        faces = [
            card
            for card in self._faces
            if card.rank in fitting and (self._allowed is None or card in self._allowed)
        ]
        return frozenset([*faces, *(card.down for card in faces)])

    def _ends(self, move: Move) -> list[int]:
        return sorted(self._line.index(name) for name in (move.source, move.target) if name in self._line)

    def _stretch(self, position: Position, move: Move) -> list[str]:
        ends = self._ends(move)
        return (
            [name for name in self._line[ends[0] : ends[1] + 1] if position[name]] if len(ends) == 2 else []
        )

    def _lies_between(self, position: Position, move: Move) -> bool:
        ends = self._ends(move)
        if not ends or ends[0] == 0 or ends[-1] == len(self._line) - 1:
            return False
        before, after = position[self._line[ends[0] - 1]], position[self._line[ends[-1] + 1]]
        return bool(before and after) and MATCHES[self.keys.between or "any"](before[-1], after[-1])

    def _home_of(self, card: Card) -> str:
        suit = SUIT_NAMES.get(card.suit)
        own = (name for name in self.homes if suit in getattr(self._rules.groups.get(name), "suits", ()))
        return next(own, self.homes[0])

    def _condition(self, source: str, target: str) -> Verdict:
        is_near = (
            self.keys.reach is None
            or not source[0] == target[0] == "t"
            or target in self._reach.get(source, ())
        )
        if not (source in self.givers and target in self.targets and is_near):
            return False
        return self.keys.when is None or verdict(
            self.keys.when, Scope(self._rules, source, Move(source, target))
        )

    def _check(self) -> None:
        move = sample_move(self._rules)
        scope = Scope(self._rules, move.source, move)
        check_keys(self.keys.when, scope)
        verdict(self.keys.when, scope)
        scope.piles(self.keys.reach or "")
        if not self.homes or any(kind_of(name) != "foundation" for name in self.homes):
            raise SelectorError(_("a set must go to a foundation."))
        if self.play in _TRAYS and not self.tray:
            raise SelectorError(_("the tray is the first cell, but the game has no cells."))
        if self.size == 1 and self.play != "one":
            raise SelectorError(_("a single card goes to the heap alone: leave out `play`."))

    def _describe(self) -> str:
        rules, keys = self._rules, self.keys
        if keys.says is not None:
            return game_text(keys.says)
        if self.size == 1:
            rule = _("{card} goes to the heap alone").format(
                card=cards_phrase(keys.cards) if keys.cards else _("a card")
            )
        elif qualities := listed(self._qualities()):
            rule = _("{cards} leave together if they {qualities}").format(
                cards=self._members(), qualities=qualities
            )
        else:
            rule = _("{cards} leave together").format(cards=self._members())
        return paragraph(sentence(provided(rules, keys.when, rule)), *self._details())

    def _members(self) -> str:
        if isinstance(self.keys.ranks, tuple):
            return listed(map(a_rank, self.keys.ranks))
        if self.size is None:
            return _("two or more cards")
        return (
            _("two cards")
            if self.size == 2
            else ngettext("one card", "{count} cards", self.size).format(count=self.size)
        )

    def _qualities(self) -> Iterator[str]:
        if self._sums:
            yield _("add up to {sum}").format(sum=listed(map(str, self._sums), "or"))
        if self.keys.ranks in ("same", "sequence"):
            yield (
                _("are of one rank")
                if self.keys.ranks == "same"
                else _("are in sequence, where the highest rank is next to the lowest")
            )
        if self.keys.match in _MATCHING:
            yield _(_MATCHING[self.keys.match])

    def _details(self) -> Iterator[str]:
        rules, keys = self._rules, self.keys
        if keys.cards and self.size != 1:
            yield _("Each of them must be {cards}.").format(cards=cards_phrase(keys.cards))
        if keys.court is not None:
            yield _("An Ace counts 1, and a court card {count}.").format(count=keys.court)
        elif self._sums and max(self._sums) > JACK and self._allowed is None:
            yield _("An Ace counts 1, a Jack 11, a Queen 12 and a King 13.")
        if keys.from_:
            yield _("This is only for cards from {piles}.").format(
                piles=piles_phrase(rules, keys.from_, "or")
            )
        if keys.reach:
            yield _("In the tableau, a card's partner must be in {piles}.").format(
                piles=piles_phrase(rules, keys.reach, "or")
            )
        if keys.between in _MATCHING:
            yield _(
                "This needs a card just before and one just after in the line, which {qualities}."
            ).format(qualities=_(_MATCHING[keys.between]))
        if rules.jokers and self.size == 2:
            yield _("A joker pairs with any card.")

    def _handling(self) -> str:
        """Say which move removes the set."""
        if self.size == 1 or self.keys.says is not None:
            return ""
        return {
            "pair": _("Put one on the other.")
            if self.size == 2
            else _("Put one on another, while the rest show in the tableau."),
            "one": _("Move one of them to the heap, while the rest show in the tableau."),
            "pile": _("They must lie on top of one pile, and move to the heap together."),
            "ends": _("They must be an unbroken stretch of the line: put one end on the other."),
            "tray": _(
                "Move them to the cell one by one, while the rest show in the tableau. None comes back."
            ),
            "any-to-tray": _("Move them to the cell one by one. None comes back."),
        }[self.play]


def _described(sets: Sequence[SetRule]) -> str:
    """Describe some sets. Those in a row that are played alike share the sentence that says how."""
    return " ".join(
        paragraph(*(each.description for each in alike), handling)
        for handling, alike in groupby(sets, key=lambda each: each.handling)
    ).strip()


def _in_sequence(ranks: Sequence[int], order: Sequence[int]) -> bool:
    places = {order.index(rank) for rank in ranks}
    starts = sum((place - 1) % len(order) not in places for place in places)
    return len(places) == len(ranks) and starts <= 1


class Sets:
    """All the entries of `sets`, and what they add to the rules of piles."""

    def __init__(self, rules: Rules, entries: Sequence[CardSet]) -> None:
        self._rules, self._sets = rules, list[SetRule]()
        for number, keys in enumerate(entries, 1):
            with blaming("sets", number):
                self._sets.append(SetRule(rules, keys))
        self._extended, self._between = cache(self._extend), cache(self._sets_between)
        self._shared_veto = cache(self._veto_beside)  # so that like piles still share their functions
        self._only_for_sets: dict[str, Refusal] = {}
        self.traits = joined(*(each.traits for each in self._sets))
        self._allows_only_sets = declare(self._veto_of_places(), self.traits)

    def on_pile(self, name: str, rule: PileRule) -> PileRule:
        """Return a pile's rule, extended by the moves that remove sets."""
        taken = tuple(each for each in self._sets if name in each.targets)
        given = tuple(each for each in self._sets if name in each.givers)
        if any(name == each.tray for each in taken):
            rule = PileRule(_("The cards of a set are gathered here."))
        if not (taken or given):
            return rule
        # A set is described once: with the columns, if they take part.
        told = [each for each in given if name[0] == "t" or not any(giver[0] == "t" for giver in each.givers)]
        description = paragraph(rule.description, _described(told))
        extended = evolve(self._extended(rule, taken, given), description=description)
        if not rule.allows and all(each.is_unconditional for each in taken):
            return extended
        if rule.accepts or rule.allows:
            allows, piles = self._shared_veto(rule, taken, given)
            piles.add(name)
            return evolve(extended, allows=allows)
        self._only_for_sets[name] = Refusal(self._why_not(taken))
        return evolve(extended, allows=self._allows_only_sets)

    def _veto_beside(
        self, rule: PileRule, taken: tuple[SetRule, ...], given: tuple[SetRule, ...]
    ) -> tuple[Allows, set[str]]:
        """Return the veto of piles that have other moves besides sets, and the set to add their names to."""
        between, piles = self._between, set[str]()
        pulled_from = {name for entry in self._rules.pulls for name in self._rules.select(entry.from_)}
        usual_accepts, usual_allows, refusal = rule.accepts, rule.allows, Refusal(self._why_not(taken))

        def allows(position: Position, move: Move) -> bool | Refusal:
            if (name := move.target) in piles:
                for each in between(move.source, name):
                    if each.is_played_by(position, move):
                        return True
                cards = position[move.source][-move.count :]
                ways = (cards, cards[:1]) if move.source in pulled_from else (cards,)
                if not (usual_accepts and any(usual_accepts(position[name], each) for each in ways)):
                    return refusal
            elif usual_allows and any(each.is_played_by(position, move) for each in given):
                return True
            return usual_allows(position, move) if usual_allows else True

        of_cards = Traits(sees=finest_seen(usual_accepts), footprint=Footprint())
        usual = [traits_of(usual_allows)] if usual_allows else []
        return declare(allows, joined(self.traits, of_cards, *usual)), piles

    def _sets_between(self, source: str, target: str) -> list[SetRule]:
        return [each for each in self._sets if each.may_go(source, target)]

    def _veto_of_places(self) -> Allows:
        """Return the veto of all the piles that take nothing but sets. Being one, it is asked once a move."""
        between, refusals = self._between, self._only_for_sets

        def allows(position: Position, move: Move) -> bool | Refusal:
            for each in between(move.source, move.target):
                if each.is_played_by(position, move):
                    return True
            return refusals.get(move.target, True)

        return allows

    def sweeping(self, settle: Callable[[Position, Move, Sequence[str]], Position]) -> AfterMove:
        """Return the after-move rule that removes a set, and then tells `settle` which piles gave cards."""

        def sweep(position: Position, move: Move) -> Position:
            if move.count and len(position[move.target]) >= move.count:
                for each in self._sets:
                    if swept := each.removed(position, move):
                        return settle(swept[0], move, swept[1])
            return settle(position, move, ())

        then = traits_of(settle)
        are_plain = all(each.is_unconditional and len(each.homes) == 1 for each in self._sets)
        sweeps = Sweeps(awaits=then.awaits) if are_plain and isinstance(then, Settles) else None
        return declare(sweep, covering(sweeps, self.traits, then))

    def _why_not(self, sets: Sequence[SetRule]) -> str:
        return paragraph(_("These cards cannot leave now."), _described(sets))

    def _extend(self, rule: PileRule, taken: tuple[SetRule, ...], given: tuple[SetRule, ...]) -> PileRule:
        from_one_pile, refusal = (
            [each for each in given if each.play == "pile"],
            Refusal(self._why_not(taken)),
        )

        def lifts(cards: Cards) -> Sequence[int]:
            counts = range(2, face_up_count(cards) + 1)
            sets = (count for count in counts if any(each.is_whole(cards[-count:]) for each in from_one_pile))
            return [*(rule.lifts(cards) if rule.lifts else ()), *sets]

        # Listing the legal moves offers every top card to every other, so pairs are looked up at once.
        pairs = {card: frozenset().union(*(each.takes_on[card] for each in taken)) for card in ALL_CARDS}
        others = [each.accepts for each in taken if each.play not in ("pair", "ends")]

        def accepts(pile: Cards, arriving: Cards) -> bool | Refusal:
            if pile and arriving[0] in pairs[pile[-1]] and len(arriving) == 1:
                return True
            for takes in others:
                if takes(pile, arriving):
                    return True
            return rule.accepts(pile, arriving) if rule.accepts else refusal

        declare(lifts, Traits(sees=finest(self.traits.sees, finest_seen(rule.lifts))))
        on_top = Traits(sees=self.traits.sees, footprint=Footprint())  # a set never goes by a heap's cards
        if rule.accepts:
            declare(accepts, joined(on_top, traits_of(rule.accepts)))
        else:
            declare(
                accepts,
                covering(TakesSets() if all(each.is_unconditional for each in taken) else None, on_top),
            )
        return evolve(
            rule, lifts=lifts if from_one_pile else rule.lifts, accepts=accepts if taken else rule.accepts
        )
