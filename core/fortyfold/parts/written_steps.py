"""The steps that a rule file lists under `deal`, `draw`, `redeal` and `after`."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import cycle
from operator import not_
from typing import Literal, TypeAlias

from attrs import evolve

from fortyfold.i18n import _, game_text, listed, ngettext
from fortyfold.model.cards import Card, Cards
from fortyfold.model.moves import DRAW, Move
from fortyfold.model.position import Position
from fortyfold.model.shuffling import shuffle
from fortyfold.parts.conditions import (
    REDEALS,
    Check,
    Scope,
    as_check,
    blaming,
    check_keys,
    clause,
    counter_title,
    provided,
    sample_move,
    verdict,
)
from fortyfold.parts.fits import sorted_length
from fortyfold.parts.foundations import home_finder
from fortyfold.parts.phrases import cards_phrase, is_one_pile, piles_phrase, sentence
from fortyfold.rulefile.entry_keys import Condition, StepKeys, listed_tables, selectors_in
from fortyfold.rulefile.schema import Rules
from fortyfold.rulefile.selectors import SelectorError, card_words, is_relative, select_cards, words_of
from fortyfold.rulefile.shapes import table_of
from fortyfold.rulefile.words import rank_number

# Like a `Step`, each returns the very same position if it has nothing to do.
_Act: TypeAlias = Callable[[Position, Move], Position]

# The keys that each kind of step may have, besides `when`, `otherwise` and `says`.
_OPTIONS = {
    "deal": (
        *("from", "take", "packet", "reverse", "rounds", "most", "up_to", "where"),
        *("face_down", "starts", "by_rank", "skip", "home", "shuffle"),
    ),
    "collect": ("take", "shuffle", "keep_sorted"),
    "place": ("cards", "like"),
    "sink": ("cards",),
    "send_home": (),
    "close_up": (),
    "turn_up": (),
    "count": ("set",),
}


class Steps:
    """A list of steps. A step that goes by the move is worked out once for each move, and then remembered."""

    def __init__(self, rules: Rules, key: str, entries: Sequence[StepKeys]) -> None:
        self._rules, self._follows_moves = rules, key == "after"
        self._entries: list[tuple[StepKeys, _Act | None]] = []  # with its function, if that never varies
        sentences: list[str] = []
        for number, entry in enumerate(entries, 1):
            with blaming(key, number):
                scope = self._scope(sample_move(rules))
                check_keys(entry.when, scope)
                check_keys(entry.where, scope)
                verdict(entry.when, scope)
                act = _act_of(entry, scope)
                sentences.append(_sentences(rules, entry, opens_draw=key == "draw" and not any(sentences)))
            words = [word for text in selectors_in(evolve(entry, when=None)) for word in words_of(text)]
            varies = self._follows_moves and (entry.where or any(map(is_relative, words)))
            self._entries.append((entry, None if varies else act))
        self.description = " ".join(filter(None, sentences))
        self._steps_for = cache(self._compile)

    def __call__(self, position: Position, move: Move = DRAW) -> Position:
        """Take each step whose condition holds when its turn comes."""
        first = position
        for otherwise, holds, act in self._steps_for(move):
            if (position is first or not otherwise) and (holds is True or holds(position, move)):
                position = act(position, move)
        return position

    def _scope(self, move: Move) -> Scope:
        return Scope(self._rules, move.target, move, "after") if self._follows_moves else Scope(self._rules)

    def _compile(self, move: Move) -> list[tuple[bool | None, Check | Literal[True], _Act]]:
        scope = self._scope(move)
        return [
            (entry.otherwise, holds, act or _act_of(entry, scope))
            for entry, act in self._entries
            if (holds := entry.when is None or verdict(entry.when, scope))
        ]


def _act_of(entry: StepKeys, scope: Scope) -> _Act:
    verb = _verb_of(entry)
    return _VERBS[verb](entry, () if verb == "count" else scope.piles(getattr(entry, verb)), scope)


@lru_cache(maxsize=256)
def _verb_of(entry: StepKeys) -> str:
    given = [key.name for key in table_of(StepKeys).keys if getattr(entry, key.attribute) is not None]
    if len(verbs := [name for name in given if name in _OPTIONS]) != 1:
        keys = listed((f"`{verb}`" for verb in _OPTIONS), "or")
        raise SelectorError(_("a step has exactly one of {keys}.").format(keys=keys))
    if idle := [
        name for name in given if name not in (*verbs, *_OPTIONS[verbs[0]], "when", "otherwise", "says")
    ]:
        raise SelectorError(_("`{key}` has no meaning with `{verb}`.").format(key=idle[0], verb=verbs[0]))
    return verbs[0]


def _seed(position: Position) -> int:
    return position.seed + position.redeals_used


def _deal(entry: StepKeys, piles: tuple[str, ...], scope: Scope) -> _Act:
    """Return the step `deal`. Its two commonest forms have short ways, since a search takes them often."""
    dealer = _Dealer(entry, piles, scope)
    choosy = (entry.most, entry.where, entry.face_down, entry.starts, entry.by_rank, entry.skip, entry.home)
    if any(choosy) or entry.shuffle or "stock" in piles or len(set(piles)) < len(piles) or not piles:
        return dealer
    if not (entry.from_ or entry.take or entry.up_to is not None):
        return _in_packets(piles, entry.packet or 1, entry.rounds or 1, -1 if entry.reverse else 1)
    if (entry.packet or 1) == (entry.rounds or 1) == 1:
        return dealer.one_each
    return dealer


def _in_packets(names: Sequence[str], packet: int, rounds: int | str, direction: int) -> _Act:
    in_round = packet * len(names)

    def act(position: Position, move: Move) -> Position:
        if not (stock := position.get("stock")):
            return position
        left = max(len(stock) - rounds * in_round, 0) if isinstance(rounds, int) else 0
        cards = tuple([card.up for card in stock[left:][::-1]])
        if packet == 1:
            piles = {name: position[name] + cards[place::in_round] for place, name in enumerate(names)}
        else:
            piles = {name: position[name] for name in names}
            for name, start in zip(cycle(names), range(0, len(cards), packet)):
                piles[name] += cards[start : start + packet][::direction]
        piles["stock"] = stock[:left]
        return position.replace(piles)

    return act


class _Dealer:
    """The step `deal`, with all its options."""

    def __init__(self, entry: StepKeys, piles: tuple[str, ...], scope: Scope) -> None:
        self._entry, self._piles = entry, piles
        own = {name: scope._replace(own=name) for name in piles}
        self._givers = {name: own[name].piles(entry.from_) if entry.from_ else ("stock",) for name in piles}
        self._wanted = {name: as_check(verdict(entry.where, own[name])) for name in piles}
        self._face_down = {"stock", *scope.piles(entry.face_down or "")}
        limits = entry.up_to if isinstance(entry.up_to, tuple) else (entry.up_to,) * len(piles)
        ranks = [rank_number(rank) for word in card_words(entry.by_rank or "") for rank in word.ranks]
        for key, values in (("up_to", limits), ("by_rank", ranks if entry.by_rank else piles)):
            if len(values) != len(piles):
                message = _("`{key}` lists {count}, but there are {piles} piles. Give one for each.")
                raise SelectorError(message.format(key=key, count=len(values), piles=len(piles)))
        self._limits = dict(zip(piles, limits, strict=True))
        self._by_rank = dict(zip(ranks, piles, strict=False))
        self._starts, self._skipped = select_cards(entry.starts or ""), select_cards(entry.skip or "")
        self._home_for = home_finder(scope.rules, entry.home or "none")
        self._end = 0 if entry.take == "bottom" else -1

    def __call__(self, position: Position, move: Move) -> Position:
        entry = self._entry
        names = [
            name
            for name in self._piles
            if self._has_room(name, position) and self._wanted[name](position, move)
        ]
        if not any(position.get(giver) for name in names for giver in self._givers[name]):
            return position
        piles = _Piles(position)
        if entry.starts or entry.by_rank:
            self._sort(piles, names)
        else:
            self._go_round(piles, shuffle(names, _seed(position)) if entry.shuffle else names)
        return position.replace(piles) if piles.moved else position

    def one_each(self, position: Position, move: Move) -> Position:
        """Deal a card to each pile that has room."""
        changed: dict[str, Cards] = {}
        for name, most in self._limits.items():
            if most is None or len(changed[name] if name in changed else position[name]) < most:
                for giver in self._givers[name]:
                    if cards := changed[giver] if giver in changed else position.get(giver):
                        changed[giver] = cards[:-1] if self._end else cards[1:]
                        changed[name] = (*changed.get(name, position[name]), cards[self._end].up)
                        break
        return position.replace(changed) if changed else position

    def _go_round(self, piles: "_Piles", names: Sequence[str]) -> None:
        entry, dealt = self._entry, 0
        # A deal whose piles give to one another could go on for ever, so its rounds are limited.
        rounds = sum(map(len, piles.position.piles)) if entry.rounds == "all" else entry.rounds or 1
        for _round in range(rounds):
            dealt_before = dealt
            for name in names:
                size = 0
                while size < (entry.packet or 1) and dealt != entry.most and self._has_room(name, piles):
                    if (card := self._next_card(piles, name)) is None:
                        break
                    # With `reverse`, each card of a packet goes under those before it.
                    piles[name].insert(len(piles[name]) - size * bool(entry.reverse), self._faced(card, name))
                    size, dealt = size + 1, dealt + 1
            if dealt == dealt_before:
                return

    def _sort(self, piles: "_Piles", names: Sequence[str]) -> None:
        """Deal cards to the piles that their ranks choose."""
        entry, left = self._entry, sum(len(piles[giver]) for giver in self._givers[names[0]])
        wanted = left if entry.rounds == "all" else entry.rounds or 1
        for _card in range(min(wanted, entry.most or wanted)):
            if (card := self._next_card(piles, names[0])) is None:
                return
            last = max((place for place, name in enumerate(names) if piles[name]), default=0)
            starts_next = card in self._starts and bool(piles[names[last]])
            name = self._by_rank.get(card.rank) or names[min(last + starts_next, len(names) - 1)]
            piles[name].append(self._faced(card, name))

    def _has_room(self, name: str, piles: "Position | _Piles") -> bool:
        most = self._limits[name]
        return most is None or len(piles[name]) < most

    def _faced(self, card: Card, name: str) -> Card:
        return card.down if name in self._face_down else card

    def _next_card(self, piles: "_Piles", name: str) -> Card | None:
        """Take the next card for a pile, after sending home or passing over those before it."""
        for giver in self._givers[name]:
            for _try in range(len(piles[giver])):
                card = piles[giver].pop(self._end)
                if card in self._skipped:
                    piles[giver].insert(len(piles[giver]) if self._end == 0 else 0, card)
                    continue
                piles.moved = True
                if not (home := self._home_for(card.up, piles)):
                    return card.up
                piles[home].append(card.up)
        return None


class _Piles(dict[str, list[Card]]):
    """The piles of a position as lists, each copied when it is first needed."""

    def __init__(self, position: Position) -> None:
        self.position, self.moved = position, False

    def __missing__(self, name: str) -> list[Card]:
        self[name] = list(self.position.get(name))
        return self[name]


def _collect(entry: StepKeys, piles: tuple[str, ...], scope: Scope) -> _Act:
    if "stock" not in scope.rules.select.names:
        raise SelectorError(_("there is no stock to collect the cards into."))
    every = {name: -1 if entry.take == "top" or name == "stock" else 1 for name in piles}
    rows, ranks = _rows_of(scope.rules) if entry.keep_sorted else [], scope.rules.rank_order

    def act(position: Position, move: Move) -> Position:
        directions = every
        if rows:
            kept = {
                name for row in rows for name in row[: sorted_length(map(position.__getitem__, row), ranks)]
            }
            directions = {name: way for name, way in every.items() if name not in kept}
        if not (cards := [card.down for name, way in directions.items() for card in position[name][::way]]):
            return position
        under = shuffle(cards, _seed(position)) if entry.shuffle else tuple(cards)
        changed: dict[str, Cards] = dict.fromkeys(directions, ())
        changed["stock"] = under[::-1] + changed.get("stock", position["stock"])
        return position.replace(changed)

    return act


def _rows_of(rules: Rules) -> list[tuple[str, ...]]:
    """Return the rows of each group of columns. One without `across` is a single row."""
    return [
        group.names[start : start + across]
        for group in rules.column_groups
        if (across := group.table.across or len(group.names))
        for start in range(0, len(group.names), across)
    ]


def _place(entry: StepKeys, piles: tuple[str, ...], scope: Scope) -> _Act:
    models = scope.piles(entry.like or "")
    texts = entry.cards if isinstance(entry.cards, tuple) else (entry.cards or "",) * len(piles)
    if (entry.cards is None) == (not models):
        raise SelectorError(
            _("`{key}` has no meaning without {keys}.").format(
                key="place", keys=listed(["`cards`", "`like`"], "or")
            )
        )
    if len(texts) != len(piles):
        message = _("`{key}` lists {count}, but there are {piles} piles. Give one for each.")
        raise SelectorError(message.format(key="cards", count=len(texts), piles=len(piles)))
    wanted = list(map(select_cards, texts))

    def act(position: Position, move: Move) -> Position:
        ranks = [card.rank for name in models for card in position[name][:1]]
        settled = {(name, 0) for name in models}
        for name, cards in zip(piles, wanted, strict=True):
            fitting = (spot for spot, card in _in_play(position) if card in cards or card.rank in ranks)
            if spot := next((each for each in fitting if each not in settled), None):
                position = _brought(position, spot, name)
                settled.add((name, 0))
        return position

    return act


def _in_play(position: Position) -> Iterator[tuple[tuple[str, int], Card]]:
    for name, cards in position.items():
        if name[0] != "f":
            yield from (((name, index), card) for index, card in enumerate(cards))


def _brought(position: Position, spot: tuple[str, int], name: str) -> Position:
    """Put the card at a spot at the bottom of a pile. The card that lay there, or the next, fills it."""
    piles, (giver, index) = _Piles(position), spot
    card = piles[giver][index]
    if piles[name]:
        piles[giver][index], piles[name][0] = _facing(piles[name][0], card), _facing(card, piles[name][0])
    elif giver != "stock" and position.get("stock"):
        piles[giver][index], piles[name] = _facing(piles["stock"].pop(), card), [card.up]
    else:
        piles[name] = [piles[giver].pop(index).up]
    return position.replace(piles)


def _facing(card: Card, like: Card) -> Card:
    return card.up if like.face_up else card.down


def _changing(piles: Sequence[str], change: Callable[[list[Cards]], list[Cards]]) -> _Act:
    def act(position: Position, move: Move) -> Position:
        before = list(map(position.__getitem__, piles))
        after = change(before)
        return position if after == before else position.replace(dict(zip(piles, after, strict=True)))

    return act


def _sink(entry: StepKeys, piles: tuple[str, ...], scope: Scope) -> _Act:
    if not isinstance(entry.cards, str):
        raise SelectorError(_("`{key}` has no meaning without {keys}.").format(key="sink", keys="`cards`"))
    heavy = select_cards(entry.cards)

    def sunk(cards: Cards) -> Cards:
        return tuple(map(_facing, sorted(cards, key=lambda card: card not in heavy), cards))

    return _changing(piles, lambda before: list(map(sunk, before)))


def _close_up(entry: StepKeys, piles: tuple[str, ...], scope: Scope) -> _Act:
    return _changing(tuple(dict.fromkeys(piles)), lambda before: sorted(before, key=not_))


def _turn_up(entry: StepKeys, piles: tuple[str, ...], scope: Scope) -> _Act:
    return _changing(piles, lambda before: [tuple([card.up for card in cards]) for cards in before])


def _send_home(entry: StepKeys, piles: tuple[str, ...], scope: Scope) -> _Act:
    home_for, givers = home_finder(scope.rules, "any"), [name for name in piles if name[0] != "f"]

    def next_move(position: Position) -> tuple[str, str] | None:
        tops = ((name, position[name][-1]) for name in givers if position[name])
        return next(
            ((name, home) for name, card in tops if card.face_up and (home := home_for(card, position))), None
        )

    def act(position: Position, move: Move) -> Position:
        while found := next_move(position):
            position = position.transfer(*found)
        return position

    return act


def _count(entry: StepKeys, piles: tuple[str, ...], scope: Scope) -> _Act:
    name = entry.count or ""
    if name in ("", REDEALS) or len(name) > 40 or not name.isprintable():
        raise SelectorError(_("give the counter a short name of its own."))

    def act(position: Position, move: Move) -> Position:
        value = position.state[name] + 1 if entry.set is None else entry.set
        return position if value == position.state[name] else position.replace({}, state={name: value})

    return act


_VERBS: dict[str, Callable[[StepKeys, tuple[str, ...], Scope], _Act]] = {
    "deal": _deal,
    "collect": _collect,
    "place": _place,
    "sink": _sink,
    "send_home": _send_home,
    "close_up": _close_up,
    "turn_up": _turn_up,
    "count": _count,
}


# The words. Translators: a clause without a capital is made into a sentence, perhaps after "If …,".


def _sentences(rules: Rules, entry: StepKeys, *, opens_draw: bool) -> str:
    if entry.says is not None:
        return game_text(entry.says)
    main = _refill_clause(rules, entry) or provided(rules, entry.when, _main_clause(rules, entry))
    if entry.otherwise:
        main = _("failing that, {rule}").format(rule=main)
    elif opens_draw:
        main = _("when you draw, {rule}").format(rule=main)
    staying = [_("Cards that begin a row in suit, up from the lowest rank, stay.")] * bool(entry.keep_sorted)
    return " ".join([sentence(main), *staying, *(_deal_details(rules, entry) if entry.deal else ())])


def _refill_clause(rules: Rules, entry: StepKeys) -> str:
    """Return the clause for a step that only refills the pile that a move emptied, or else ""."""
    tests = listed_tables(entry.when or ())
    if entry.deal != "source" or len(tests) != 1 or not (piles := tests[0].from_):
        return ""
    if tests[0] != Condition(from_=piles, empty="source"):
        return ""
    return ngettext(
        "a pile that you empty in {piles} is dealt a card from {source}",
        "a pile that you empty in {piles} is dealt {count} cards from {source}",
        entry.packet or 1,
    ).format(piles=piles_phrase(rules, piles, "or"), source=_first_giver(rules, entry), count=entry.packet)


def _first_giver(rules: Rules, entry: StepKeys) -> str:
    return piles_phrase(rules, next(iter((entry.from_ or "").split()), "stock"))


def _main_clause(rules: Rules, entry: StepKeys) -> str:
    verb = _verb_of(entry)
    if verb == "count":
        message = (
            _("the count “{title}” goes up by one")
            if entry.set is None
            else _("the count “{title}” is set to {count}")
        )
        return message.format(title=counter_title(rules, entry.count or ""), count=entry.set)
    texts = entry.cards if isinstance(entry.cards, tuple) else (entry.cards or "",)
    messages = {
        "deal": _deal_clause(rules, entry),
        "collect": _("the cards of {piles} are shuffled, and go under the stock")
        if entry.shuffle
        else _collect_clause(rules, entry),
        "place": _("each card at the bottom of {piles} is of the rank that starts {model}")
        if entry.like
        else _("{cards} is placed at the bottom of {piles}"),
        "sink": _("{cards} in {piles} moves to the bottom of its pile"),
        "send_home": _("the top cards of {piles} go to the foundations for as long as they fit"),
        "close_up": _("the cards in {piles} move up to close the gaps"),
        "turn_up": _("all cards in {piles} turn face up"),
    }
    if verb == "place" and len(texts) > 1:
        messages[verb] = _("the cards at the bottom of {piles} are, in order, {cards}")
    return messages[verb].format(
        piles=piles_phrase(rules, getattr(entry, verb)),
        source=_first_giver(rules, entry),
        cards=listed(map(cards_phrase, texts)),
        model=piles_phrase(rules, entry.like or ""),
        count=entry.packet or 1,
    )


def _deal_clause(rules: Rules, entry: StepKeys) -> str:
    if entry.starts or entry.by_rank:
        return (
            _("one card is dealt from {source} to one of {piles}")
            if entry.rounds is None
            else _("cards are dealt from {source} to {piles}")
        )
    count, is_one = entry.packet or 1, is_one_pile(rules, entry.deal or "")
    if entry.up_to == 1:
        return (
            _("a card is dealt from {source} to {piles}, if that is empty")
            if is_one
            else _("each gap in {piles} is filled from {source}")
        )
    if is_one:
        return ngettext(
            "a card is dealt from {source} to {piles}",
            "{count} cards are dealt from {source} to {piles}",
            count,
        )
    return ngettext(
        "a card is dealt from {source} to each of {piles}",
        "{count} cards are dealt from {source} to each of {piles}",
        count,
    )


def _collect_clause(rules: Rules, entry: StepKeys) -> str:
    move = sample_move(rules)
    names = [
        name for name in Scope(rules, move.target, move).piles(entry.collect or "") if name[-1].isdigit()
    ]
    if len(names) > 1 and int(names[0][1:]) > int(names[1][1:]):
        return _("the cards of {piles} go under the stock unshuffled, the last pile first")
    return _("the cards of {piles} go under the stock unshuffled")


def _deal_details(rules: Rules, entry: StepKeys) -> Iterator[str]:
    if others := (entry.from_ or "").split()[1:]:
        yield _("If there is none, it comes from {piles}.").format(
            piles=piles_phrase(rules, " ".join(others), "or")
        )
    if entry.take == "bottom":
        yield _("The bottom card is taken.")
    if entry.shuffle:
        yield _("The gaps fall at random.")
    if entry.up_to not in (None, 1):
        numbers = listed(map(str, entry.up_to)) if isinstance(entry.up_to, tuple) else entry.up_to
        yield _("The piles are filled up to {numbers} cards, and no further.").format(numbers=numbers)
    if entry.where:
        yield _("A pile gets cards only if {condition}.").format(condition=clause(rules, entry.where))
    if entry.starts:
        message = _("{card} starts the next pile, and any other card goes on the pile that was started last")
        yield sentence(message.format(card=cards_phrase(entry.starts)))
    if entry.by_rank:
        yield _("Each rank has a pile of its own.")
    if entry.rounds == "all":
        yield _("This goes on as far as the cards go.")
    elif entry.rounds and entry.rounds > 1:
        yield _("This is done {count} times.").format(count=entry.rounds)
    if entry.most:
        yield ngettext(
            "No more than {count} card is dealt.", "No more than {count} cards are dealt.", entry.most
        ).format(count=entry.most)
    if entry.face_down:
        yield _("The cards in {piles} are dealt face down.").format(
            piles=piles_phrase(rules, entry.face_down)
        )
    if entry.skip:
        yield sentence(
            _("{card} is passed over, and goes under the stock").format(card=cards_phrase(entry.skip))
        )
    if entry.home:
        yield (
            _("A card that can start a foundation goes there as it is dealt.")
            if entry.home == "bases"
            else _("Any card that fits on a foundation goes there as it is dealt.")
        )
