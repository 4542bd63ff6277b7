"""What every search remembers: the positions that it has met, and how it got to each."""

from typing import TypeAlias

from fortyfold.model.moves import Move

Trail: TypeAlias = "tuple[Trail, tuple[Move, ...]] | None"  # the moves so far, last turn outermost

SHARD_MASK = 63  # one great set would stall the search each time it grew


class Seen:
    """A set of hashes. The hottest loops look into `shards[hash & SHARD_MASK]` themselves."""

    def __init__(self) -> None:
        self.shards: list[set[int]] = [set() for _ in range(SHARD_MASK + 1)]

    def add(self, identity: int) -> bool:
        """Add a hash, and return whether it is new."""
        shard = self.shards[identity & SHARD_MASK]
        is_new = identity not in shard
        shard.add(identity)
        return is_new


def unwound(trail: Trail) -> list[Move]:
    """Return the moves of a trail, first move first."""
    turns = []
    while trail:
        trail, moves = trail
        turns.append(moves)
    return [move for moves in reversed(turns) for move in moves]
