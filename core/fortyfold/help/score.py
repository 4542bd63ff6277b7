"""The help's section on scoring."""

from fortyfold.engine.scoring import GameScoring, take_back_points
from fortyfold.engine.variant import Variant
from fortyfold.i18n import _, format_number, listed, ngettext
from fortyfold.model.position import Position
from fortyfold.parts.foundation_text import can_take_back


def describe_scoring(variant: Variant, first: Position, mode: GameScoring) -> list[str]:
    """Return the paragraphs on how a game is scored, leaving out points that its piles can never earn."""
    if mode == "own" and variant.score:
        score, line = variant.score, _("{name}: {points}.")
        pays = (line.format(name=name, points=score.format(points)) for name, points in score.pays)
        return [score.description, *pays]
    if mode in ("none", "own"):
        return [_("No score is kept.")]
    scoring = variant.rules.scoring
    deeds = _deeds(variant, first, mode)
    sentences = [
        _("You score {deeds}.").format(deeds=listed(deeds)) if deeds else _("You score nothing for moves.")
    ]
    if mode == "timed" and scoring.bonus:
        bonus = ngettext(
            "A win after more than {seconds} second earns {bonus} divided by the seconds played.",
            "A win after more than {seconds} seconds earns {bonus} divided by the seconds played.",
            scoring.bonus_after,
        )
        sentences.append(bonus.format(seconds=scoring.bonus_after, bonus=format_number(scoring.bonus)))
    if any(points < 0 for points in deeds.values()):
        sentences.append(_("The score is never below 0."))
    return [" ".join(sentences)]


def _deeds(variant: Variant, first: Position, mode: GameScoring) -> dict[str, int]:
    """Return the items of the list in "You score ...", each with its points."""
    scoring, foundations = variant.rules.scoring, first.names("foundation")
    dealt = first.names("tableau") + first.names("reserve")
    hides_cards = any(not card.face_up for name in dealt for card in first[name])
    gives_back = any(variant.pile_rule(name).lifts for name in foundations) and can_take_back(variant.rules)
    has_waste_moves = "waste" in first and first.names("tableau")
    if not any("waste" in group.table.sources for group in variant.rules.column_groups):
        has_waste_moves = False
    interval = ngettext(
        "{points} for every {seconds} second of play",
        "{points} for every {seconds} seconds of play",
        scoring.time_interval,
    )
    deeds = [
        (foundations, scoring.foundation, _("{points} for each card played to a foundation")),
        (gives_back, take_back_points(scoring), _("{points} for each card taken back")),
        (has_waste_moves, scoring.waste_to_tableau, _("{points} for a move from the waste to the tableau")),
        (hides_cards, scoring.turn_up, _("{points} for turning a card up")),
        (mode == "timed", scoring.time_penalty, interval),
    ]
    return {
        deed.format(points=f"{points:+}", seconds=scoring.time_interval): points
        for is_possible, points, deed in deeds
        if is_possible and points
    }
