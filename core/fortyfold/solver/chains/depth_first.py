"""A depth-first search with a bit for each card, for chain games with many columns and no stock."""

from functools import partial
from itertools import count
from random import Random

from fortyfold.engine.jobs import Work
from fortyfold.solver.chains.chain import Chain
from fortyfold.solver.memory import Memo
from fortyfold.solver.verdict import Verdict

_FIRST_ATTEMPT = 2000  # positions
_GROWTH = 1.3
_STEPS_PER_YIELD = 64  # these steps are so light that together they cost what one position usually does
_BYTES_PER_DEAD_END = 90


def search_depth_first(chain: Chain, memory_mb: float) -> Work[Verdict]:
    """Play from the tallest columns first. Start afresh now and then, but remember the dead ends."""
    dead_ends: list[set[int]] = [set() for _ in chain.followers]  # the cards left, for each kind on top
    connected = [Memo(partial(_is_connected, chain, top), entries=10_000) for top in range(len(dead_ends))]
    verdict = Verdict("unknown")
    for attempt in count():
        limit = _FIRST_ATTEMPT * _GROWTH**attempt
        verdict = yield from _attempt(chain, dead_ends, connected, Random(attempt), limit)
        if (
            verdict.result != "unknown"
            or sum(map(len, dead_ends)) * _BYTES_PER_DEAD_END * _GROWTH > memory_mb * 2**20
        ):
            break
    for each in dead_ends:
        each.clear()
        yield
    return verdict


def _attempt(
    chain: Chain, dead_ends: list[set[int]], connected: list[Memo[int, bool]], random: Random, limit: float
) -> Work[Verdict]:
    places = [(index, depth) for index, column in enumerate(chain.columns) for depth in range(len(column))]
    lasting = {place: 1 << number for number, place in enumerate(places)}  # the same in each attempt
    # In this attempt's own bits, the highest is the card to try first.
    places.sort(key=lambda place: len(chain.columns[place[0]]) - place[1] + random.random())
    bits = {place: 1 << number for number, place in enumerate(places)}
    kinds = [chain.columns[index][depth] for index, depth in places]
    of_kind, fitting = [0] * len(dead_ends), [0] * len(dead_ends)
    for place, kind in zip(places, kinds, strict=True):
        of_kind[kind] |= lasting[place]
        for top, followers in enumerate(chain.followers):
            fitting[top] |= bits[place] if kind in followers else 0
    cards = [
        (bits[index, depth], bits.get((index, depth + 1), 0), lasting[index, depth], kind, index)
        for (index, depth), kind in zip(places, kinds, strict=True)
    ]

    left, top = sum(lasting.values()), chain.top
    exposed = sum(bit for (_, depth), bit in bits.items() if depth == 0)
    present = sum(1 << kind for kind in set(kinds))
    options = exposed & fitting[top]
    path: list[tuple[int, int, int, int, int, int]] = []
    for _ in range(int(limit / _STEPS_PER_YIELD) + 1):
        for _ in range(_STEPS_PER_YIELD):
            if not options:
                dead_ends[top].add(left)
                if not path:
                    return Verdict("lost")
                left, top, exposed, present, options, _ = path.pop()
                continue
            bit, beneath, lasting_bit, kind, index = cards[options.bit_length() - 1]
            options ^= bit
            if (rest := left ^ lasting_bit) in dead_ends[kind]:
                continue
            if not rest:
                return chain.win([*(step[-1] for step in path), index])
            still_present = present if rest & of_kind[kind] else present ^ 1 << kind
            if connected[kind][still_present]:
                path.append((left, top, exposed, present, options, index))
                left, top, exposed, present = rest, kind, exposed ^ bit | beneath, still_present
                options = exposed & fitting[kind]
        yield
    return Verdict("unknown")


def _is_connected(chain: Chain, top: int, present: int) -> bool:
    """Return whether a chain from `top` can get to every kind that is left."""
    waiting = [top]
    while waiting:
        for kind in chain.followers[waiting.pop()]:
            if present >> kind & 1:
                present ^= 1 << kind
                waiting.append(kind)
    return not present
