"""Every line of play of one game, as a tree of moves."""

from collections.abc import Iterator

from attrs import frozen

from fortyfold.model.moves import Move

MOST_MOVES = 1_000_000  # in all the lines of a game, so that every game fits in a backup and an export

# What is written after a move: it is undone with the move before, the solver made it, it has a bookmark.
JOINED, BY_SOLVER, BOOKMARK = "+", "!", "*"
_MARKS = JOINED + BY_SOLVER + BOOKMARK
_DEAL = "deal"


@frozen
class Line:
    """One way in which a deal was played, from its first move to its last."""

    moves: tuple[Move, ...]
    bookmarks: frozenset[int]  # cursors
    shared: int  # how many of its first moves the present line has too
    present: bool  # whether it is the line that the game is on
    end: int  # its last node in the game's `MoveTree`


class MoveTree:
    """Moves in notation, each after a parent. A node is a number: the deal is 0, and none is ever removed.

    As text it is the nodes in order, such as `deal draw t1-f1+ t2-t3* @1 draw`. Each follows the one before
    it, unless `@N` names another parent.
    """

    def __init__(self, text: str = _DEAL) -> None:
        """Read a tree's text. Raise `ValueError` if it is not one."""
        first, *words = text.split()
        if first.rstrip(_MARKS) != _DEAL or len(words) > 2 * MOST_MOVES:
            raise ValueError("not a tree of moves")
        self._parents, self._moves, self._words = [0], [_DEAL], [first]
        self._children: dict[tuple[int, str], int] = {}
        parent = 0
        for word in words:
            if not word.startswith("@"):
                parent = self._append(parent, move := word.rstrip(_MARKS), word[len(move) :])
            elif not 0 <= (parent := int(word[1:])) < len(self._words):
                raise ValueError("a move comes before its parent")

    def __str__(self) -> str:
        return " ".join(self._words)

    def __len__(self) -> int:
        """Return the number of moves in all lines."""
        return len(self._words) - 1

    def add(self, parent: int, move: str, *, joined: bool = False, by_solver: bool = False) -> int:
        """Return the node of a move, which is added if it is new. One that the player made stays theirs."""
        node = self._children.get((parent, move)) or self._append(parent, move, BY_SOLVER)
        self.mark(node, JOINED, joined)
        self.mark(node, BY_SOLVER, by_solver and self.has(node, BY_SOLVER))
        return node

    def merge(self, other: "MoveTree") -> None:
        """Add the moves and bookmarks of another tree. The nodes of this one keep their numbers."""
        here = [0]  # for each of the other's nodes
        for node in range(1, len(other) + 1):
            parent, move = here[other._parents[node]], other.move(node)
            marks = "".join(mark for mark in _MARKS if other.has(node, mark))
            here.append(self._children.get((parent, move)) or self._append(parent, move, marks))
        for node, same in enumerate(here):
            if other.has(node, BOOKMARK):
                self.mark(same, BOOKMARK, True)

    def move(self, node: int) -> str:
        """Return the notation of the move that leads to a node."""
        return self._moves[node]

    def has(self, node: int, mark: str) -> bool:
        """Return whether a node has a mark."""
        return mark in self._words[node]

    def mark(self, node: int, mark: str, is_set: bool) -> None:
        """Give a node a mark, or take it away."""
        if is_set != self.has(node, mark):
            self._words[node] = self._words[node] + mark if is_set else self._words[node].replace(mark, "")

    def path(self, end: int) -> list[int]:
        """Return the nodes from the deal to `end`, so that the node after N moves has the index N."""
        nodes = [end]
        while nodes[-1]:
            nodes.append(self._parents[nodes[-1]])
        return nodes[::-1]

    def ends(self) -> Iterator[int]:
        """Yield the last node of each line, oldest first."""
        parents = set(self._parents[1:])
        return (node for node in range(len(self._words)) if node not in parents)

    def _append(self, parent: int, move: str, marks: str) -> int:
        node, word = len(self._words), move + marks
        self._parents.append(parent)
        self._moves.append(move)
        self._words.append(word if parent == node - 1 else f"@{parent} {word}")
        self._children[parent, move] = node
        return node
