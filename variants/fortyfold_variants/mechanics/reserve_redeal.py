"""The plugin `reserve-redeal`: once the stock is empty, a draw turns the reserves over into a new stock."""

from typing import Annotated

from attrs import frozen

from fortyfold import Between, Described, Position, Refusal, Rules, hookimpl, standard
from fortyfold.i18n import N_, _
from fortyfold_variants.mechanics.common import Draw, Status, Wrapper, option, redeals_sentence


@frozen
class ReserveRedealOptions:
    redeals: Annotated[int, Between(0, 99)] = option(
        2, N_("Redeals"), N_("How often the reserves may be turned over into a new stock.")
    )


@hookimpl(wrapper=True)
def fortyfold_stock_rule(rules: Rules) -> Wrapper[Draw]:
    redeals = rules.read("reserve_redeal", ReserveRedealOptions).redeals
    usual = yield

    def draw(position: Position) -> Position | Refusal | None:
        names, used = position.names("reserve"), position.redeals_used
        if position.get("stock") or "stock" not in position:
            return usual(position)
        stock = [card.down for name in names for card in reversed(position[name])]
        if not stock or used >= redeals:
            return None
        return position.replace({"stock": stock, **dict.fromkeys(names, ())}, redeals_used=used + 1)

    sentences = [
        _("The stock deals one card face up onto each reserve in turn."),
        _("When it is empty, a draw turns the reserves over into a new stock, last one first."),
        redeals_sentence(redeals),
    ]
    return Described(" ".join(sentences), draw)


@hookimpl
def fortyfold_status(rules: Rules) -> Status:
    return standard.redeal_status(rules.read("reserve_redeal", ReserveRedealOptions).redeals)
