"""What a pile is waiting for, found by offering cards to its rule."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import suppress

from attrs import frozen

from fortyfold.engine.movegen import liftable
from fortyfold.engine.rules import PileRule
from fortyfold.model.cards import SUIT_SYMBOLS, Card, Cards, Color, rank_label
from fortyfold.model.moves import Move
from fortyfold.model.piles import Kind, Pile, kind_of
from fortyfold.model.position import Position
from fortyfold.rulefile.schema import Rules

_GIVERS: tuple[Kind, ...] = ("waste", "tableau", "reserve", "cell")


@frozen
class Mark:
    """What an empty place shows: a rank, a suit, both or neither; and the colour that it waits for."""

    text: str = ""
    color: Color | None = None


def accepted_by(rule: PileRule, pile: Cards, offered: Cards) -> Cards:
    """Return those of the offered cards that a rule accepts singly on `pile`, leaving its veto aside."""
    with suppress(Exception):  # the offers are imaginary, and a plugin's rule need not cope with them
        return tuple([card for card in offered if rule.accepts and rule.accepts(pile, (card,))])
    return ()


class Prober:
    """Offers imaginary cards to a game's piles. A rule that raises at such an offer has refused it."""

    def __init__(self, rules: Rules, pile_rules: Mapping[str, PileRule]) -> None:
        self._pile_rules = pile_rules
        self._ranks = rules.rank_order
        self.faces = tuple(card for card in dict.fromkeys(rules.deck) if not card.joker)

    def takes(self, position: Position, name: str, cards: Cards) -> bool:
        """Return whether a pile would take these cards now, if they lay on top of some other pile."""
        rule = self._pile_rules[name]
        if not self.accepts(name, position[name], cards):
            return False
        for giver in _givers(position, name) if rule.allows else ():
            imagined = position.replace({giver: position[giver] + cards})
            with suppress(Exception):
                if rule.allows and rule.allows(imagined, Move(giver, name, len(cards))):
                    return True
        return not rule.allows

    def wanted(self, position: Position, name: str) -> list[Cards]:
        """Return the single cards that a pile would take now or, for an empty foundation, the whole runs."""
        singles: list[Cards] = [(card,) for card in self.faces if self.takes(position, name, (card,))]
        if singles or position[name] or name not in position.names("foundation"):
            return singles
        return [run for run in self._whole_runs() if self.takes(position, name, run)]

    def mark(self, position: Position, pile: Pile) -> Mark | None:
        """Return what an empty pile shows, or None for a place that is gone for good, as in a pyramid."""
        if pile.mark is not None:
            return Mark(pile.mark)
        if pile.kind == "stock":
            return Mark()
        wanted = self.wanted(position, pile.name)
        accepted: list[Cards] = [(card,) for card in self.faces if self.accepts(pile.name, (), (card,))]
        if not (wanted or accepted):
            return None if pile.kind in ("tableau", "reserve") else Mark()
        # A veto that happens to leave one suit, as on a discard pile, does not bind the pile to that suit.
        is_one_rank = len({cards[0].rank for cards in wanted}) == 1
        return self.summary(wanted if is_one_rank or not accepted else accepted)

    def summary(self, groups: list[Cards]) -> Mark:
        """Return what the first cards of these groups have in common."""
        firsts = {cards[0] for cards in groups}
        if not firsts or firsts == set(self.faces):
            return Mark()
        first = groups[0][0]
        text = rank_label(first.rank) if {card.rank for card in firsts} == {first.rank} else ""
        if len(groups[0]) > 1:
            text += f"–{rank_label(groups[0][-1].rank)}"
        if len({card.suit for card in firsts}) == 1 < len({card.suit for card in self.faces}):
            return Mark(text + SUIT_SYMBOLS[first.suit])
        is_one_color = len({card.color for card in firsts}) == 1 < len({card.color for card in self.faces})
        return Mark(text, first.color if is_one_color else None)

    def next_cards(self, position: Position, name: str) -> str:
        """Return the one or two ranks that a pile wants next, such as "7" or "5♥ 7♥". Else return ""."""
        wanted = self.wanted(position, name)
        ranks = dict.fromkeys(cards[0].rank for cards in wanted)
        marks = [self.summary([cards for cards in wanted if cards[0].rank == rank]) for rank in ranks]
        return " ".join(mark.text for mark in marks) if len(marks) <= 2 else ""

    def accepts(self, name: str, pile: Cards, cards: Cards) -> bool:
        """Return whether these cards fit on a pile that holds `pile`, leaving its veto aside."""
        accepts = self._pile_rules[name].accepts
        with suppress(Exception):
            return bool(accepts and accepts(pile, cards))
        return False

    def behavior(self, name: str, names: Sequence[str], fellows: Sequence[str]) -> Hashable:
        """Return what a pile does in some trials, for comparing it with its `fellows` among `names`."""
        rule, cards = self._pile_rules[name], self.faces[:: len(self._ranks) // 2 + 1]
        taken = tuple(accepted_by(rule, pile, self.faces) for pile in ((), *zip(cards)))
        runs = (run[-3:] for run in self._whole_runs())
        lifted = tuple(_tried(lambda pile: tuple(liftable(rule, pile)), pile) for pile in (*runs, cards))
        # One pile of each other kind, and any one fellow, stand for all that a veto could be asked about.
        others = {kind_of(each): each for each in names if each not in fellows and each != "stock"}
        partners = (*others.values(), fellows[fellows.index(name) - 1])
        full = Position(dict.fromkeys(names, cards[:1]))
        trials = [(full, Move(name, each)) for each in partners]
        trials += [
            (table, Move(each, name)) for table in (full, full.replace({name: ()})) for each in partners
        ]
        allowed = tuple(not rule.allows or bool(_tried(rule.allows, *trial)) for trial in trials)
        return taken, lifted, allowed, bool(rule.pulls)

    def _whole_runs(self) -> Iterator[Cards]:
        suits = list(dict.fromkeys(card.suit for card in self.faces))
        for pair in [(suit, suit) for suit in suits] + [(a, b) for a in suits for b in suits if a != b]:
            yield tuple(Card(rank, pair[number % 2]) for number, rank in enumerate(reversed(self._ranks)))


def _tried(function: Callable[..., Hashable], *arguments: object) -> Hashable:
    with suppress(Exception):
        return function(*arguments)
    return None


def _givers(position: Position, target: str) -> list[str]:
    """Return a few piles that stand for all that could give a card: some of each kind, near and far."""
    givers: list[str] = []
    for kind in _GIVERS:
        names = position.names(kind)
        following = names[names.index(target) + 1 :][:1] if target in names else ()
        givers += [name for name in dict.fromkeys(names[-1:] + following + names[:1]) if name != target]
    return givers
