from typing import Annotated

import attrs

from fortyfold import Between, hookimpl


@attrs.frozen
class Options:
    most: Annotated[int, Between(1, 52)] = 13


@hookimpl(wrapper=True)
def fortyfold_move_rule(rules, pile):
    most = rules.read("short_columns", Options).most
    rule = yield
    if pile.kind != "tableau":
        return rule
    return attrs.evolve(
        rule,
        description=f"{rule.description} No column may grow beyond {most} cards.",
        accepts=lambda cards, arriving: len(cards + arriving) <= most and rule.accepts(cards, arriving),
    )
