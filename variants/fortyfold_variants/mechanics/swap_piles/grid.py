"""Which pile belongs in which row, and which piles may swap."""

from fortyfold import Card, Cards, Move, Position, Rules, parts


class Grid:
    """The columns of one game, each with the rank that should start it."""

    def __init__(self, rules: Rules) -> None:
        keys, names, ranks = rules.tableau, rules.column_groups[0].names, rules.rank_order
        self.fit = parts.fit(rules, keys.build, keys.match, keys.step, keys.wrap)
        across = keys.across or len(names)
        self.first_rank = {name: ranks[place // across % len(ranks)] for place, name in enumerate(names)}

    def is_swap(self, move: Move, under: Cards, card: Card) -> bool:
        """Return whether a move of `card` onto `under` asks for a swap. One that can build does that."""
        in_grid = move.source in self.first_rank and move.target in self.first_rank
        return in_grid and bool(under) and not self.fit(under[-1], card)

    def may_swap(self, position: Position, one: str, other: str) -> bool:
        """Return whether two piles differ in row and in bottom rank, and one of them would reach its row."""
        has = position[one][0].rank, position[other][0].rank
        wants = self.first_rank[one], self.first_rank[other]
        return has[0] != has[1] and wants[0] != wants[1] and (has[0] == wants[1] or has[1] == wants[0])

    def in_place(self, position: Position) -> int:
        """Return how many cards lie in piles that start with the rank of their row."""
        piles = ((position[name], rank) for name, rank in self.first_rank.items())
        return sum(len(cards) for cards, rank in piles if cards and cards[0].rank == rank)
