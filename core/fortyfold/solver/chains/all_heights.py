"""An exact search that follows every combination of column heights at once.

A state says how many cards have left each column, as the digits of one number. A set of states is an
integer with a bit for each. Playing from a column is then a mask and a shift, for all states together.
"""

from functools import reduce
from itertools import accumulate
from itertools import chain as joined
from operator import mul, or_

from fortyfold.engine.jobs import Work
from fortyfold.solver.chains.chain import Chain
from fortyfold.solver.verdict import Verdict


def search_all_heights(chain: Chain) -> Work[Verdict]:
    """Return a win with the fewest draws, or a loss."""
    *strides, states = accumulate((len(column) + 1 for column in chain.columns), mul, initial=1)
    kinds = range(len(chain.followers))
    plays = yield from _plays(chain, strides, states)
    leaders = [[kind for kind in kinds if card in chain.followers[kind]] for card in kinds]
    reached = [0 for _ in kinds]  # for each kind, the states that were reached with it on top of the pile
    history = []  # `reached`, before each draw
    for top in (chain.top, *chain.draws):
        # A draw can follow any state. What was reached before, with more of the stock left, is not new.
        everything = reduce(or_, reached) | 1
        fresh, reached[top] = everything ^ reached[top], everything
        waiting = [fresh if top in leaders[card] else 0 for card in kinds]  # states in which each kind fits
        while any(waiting):
            for card in joined(kinds, reversed(kinds)):
                if before := waiting[card]:
                    waiting[card], after = 0, reached[card]
                    for mask, stride in plays[card]:
                        after |= (before & mask) << stride
                    if fresh := after ^ reached[card]:
                        reached[card] = after
                        for follower in chain.followers[card]:
                            waiting[follower] |= fresh
                    yield
        history.append(list(reached))
        if any(each.bit_length() == states for each in reached):
            return chain.win(_way_back(chain, history, strides, states - 1))
    return Verdict("lost")


def _plays(chain: Chain, strides: list[int], states: int) -> Work[list[list[tuple[int, int]]]]:
    """Return, for each kind and each column, the states in which it lies on top there, and the stride."""
    plays: list[list[tuple[int, int]]] = [[] for _ in chain.followers]
    for column, stride in zip(chain.columns, strides, strict=True):
        untouched, period = (1 << stride) - 1, stride * (len(column) + 1)
        while period < states:  # repeat the pattern, doubling it each time
            untouched, period = untouched | untouched << period, period * 2
        untouched &= (1 << states) - 1
        for kind in set(column):
            masks = [untouched << depth * stride for depth, card in enumerate(column) if card == kind]
            plays[kind].append((reduce(or_, masks), stride))
        yield
    return plays


def _way_back(chain: Chain, history: list[list[int]], strides: list[int], state: int) -> list[int | None]:
    """Return the plays that lead to a state, found by retracing them from the end."""
    kinds, drawn = range(len(chain.followers)), len(history) - 1
    tops, plays = list(kinds), list[int | None]()  # `tops` are the kinds that may have been on the pile
    while state:
        if drawn and chain.draws[drawn - 1] in tops and any(each >> state & 1 for each in history[drawn - 1]):
            plays.append(None)
            tops, drawn = list(kinds), drawn - 1
            continue
        for index, (column, stride) in enumerate(zip(chain.columns, strides, strict=True)):
            if (gone := state // stride % (len(column) + 1)) and column[gone - 1] in tops:
                leaders = [kind for kind in kinds if column[gone - 1] in chain.followers[kind]]
                if any(_is_new(history, drawn, kind, state - stride) for kind in leaders):
                    plays.append(index)
                    state -= stride
                    tops = [kind for kind in leaders if _is_new(history, drawn, kind, state)]
                    break
        else:  # the state was there before the last draw
            plays.append(None)
            drawn -= 1
    return [None] * drawn + plays[::-1]


def _is_new(history: list[list[int]], drawn: int, kind: int, state: int) -> bool:
    """Return whether a state was first reached, with this kind on top, after so many draws."""
    return bool(history[drawn][kind] >> state & 1 and not (drawn and history[drawn - 1][kind] >> state & 1))
