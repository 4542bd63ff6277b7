"""How to play, written from the rules that a variant really has, so it stays true for house rules."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import get_args

from attrs import evolve, frozen

from fortyfold.engine.game import Game
from fortyfold.engine.pile_places import PilePlaces
from fortyfold.engine.rules import Action, Example, description_of
from fortyfold.engine.scoring import GameScoring
from fortyfold.engine.variant import Variant
from fortyfold.help.deal import describe_deal
from fortyfold.help.examples import examples_for
from fortyfold.help.score import describe_scoring
from fortyfold.i18n import N_, _, game_text, listed, ngettext
from fortyfold.model.piles import Kind, kind_of
from fortyfold.model.position import Position
from fortyfold.parts.phrases import spoken_numbers

_TITLES = {
    "goal": N_("Goal"),
    "deal": N_("The deal"),
    "tableau": N_("Tableau"),
    "foundation": N_("Foundations"),
    "stock": N_("Stock"),
    "waste": N_("Waste"),
    "cell": N_("Cells"),
    "reserve": N_("Reserves"),
    "actions": N_("Actions"),
    "limits": N_("Special rules"),
    "after-move": N_("After each move"),
    "scoring": N_("Scoring"),
    "tips": N_("Tips"),
}
SECTION_KEYS = tuple(_TITLES)
_MOST_ILLUSTRATED = 4  # rules of one kind of pile


@frozen
class Paragraph:
    """Some sentences of the help."""

    text: str
    piles: tuple[str, ...] = ()  # those whose rule this is
    examples: tuple[Example, ...] = ()


@frozen
class Section:
    """A part of the help. `key` is the same in every language."""

    key: str
    title: str
    paragraphs: tuple[Paragraph, ...]


def how_to_play(
    variant: Variant, scoring: GameScoring | None = None, *, by_name: bool = False
) -> list[Section]:
    """Return the sections of a game's help, leaving out those with nothing to say.

    Piles are numbered as they are seen on a table or, with `by_name`, called by names such as f3.
    """
    compiled, first = variant.compiled, variant.deal(1)
    numbers = PilePlaces(variant, first).numbers(first)
    sections = {
        "goal": [Paragraph(goal_of(variant))],
        "deal": [Paragraph(describe_deal(variant, first))],
        **{kind: list(_pile_rules(variant, first, kind, numbers, by_name)) for kind in get_args(Kind)},
        "actions": _actions(variant.actions),
        "limits": [Paragraph(text) for text in compiled.limits],
        "after-move": [],
        "scoring": [
            Paragraph(text) for text in describe_scoring(variant, first, scoring or variant.scoring_mode())
        ],
        "tips": [Paragraph(game_text(tip)) for tip in variant.rules.tips],
    }
    for key in ("waste", "reserve"):
        sections[key] = [_without_repeats(each, sections["tableau"]) for each in sections[key]]
    limited = {name for name, _sentence in compiled.limits_by_pile}
    for kind in get_args(Kind):
        if limited.intersection(name for each in sections[kind] for name in each.piles):
            sections[kind] = _with_sentence(sections[kind], _("The special rules below set limits on this."))
    if follows := description_of(compiled.after_move, _("A plugin acts after each move.")):
        joins_tableau = (
            sections["tableau"]
            and not variant.rules.after
            and compiled.help.keys().isdisjoint({"tableau", "after-move"})
        )
        sections["tableau" if joins_tableau else "after-move"].append(Paragraph(follows))
    for key, text in compiled.help.items():
        generated = sections[key][0] if sections[key] else Paragraph("")
        sections[key] = [evolve(generated, text=text)] if text else []
    return [Section(key, _(_TITLES[key]), tuple(sections[key])) for key in SECTION_KEYS if sections[key]]


def goal_of(variant: Variant) -> str:
    """Return what wins a game, and when it ends otherwise."""
    goal = description_of(variant.compiled.goal, _("A plugin decides when the game is won."))
    return variant.compiled.help.get("goal") or f"{goal} {variant.ending}".strip()


def rule_of_pile(game: Game, name: str, *, by_name: bool = False) -> str:
    """Return a pile's rule, limits and actions, after the words by which the help knows that pile.

    With `by_name` those words are left out, for a player who has just typed the pile's name.
    """
    variant, kind = game.variant, kind_of(name)
    actions = _actions(action for action in variant.actions if action.pile == name)
    limits = dict.fromkeys(sentence for pile, sentence in variant.compiled.limits_by_pile if pile == name)
    rule = " ".join([variant.pile_rule(name).description, *limits, *(each.text for each in actions)]).strip()
    number = PilePlaces(variant, game.first).numbers(game.position)
    if by_name or name not in number:
        return rule
    title = next(pile.title for pile in variant.piles if pile.name == name)
    return _naming_piles(kind, 1, f"{number[name]} ({title})" if title else str(number[name]), rule)


def as_text(variant: Variant) -> str:
    """Return a game's help as plain text."""
    parts = ["\n".join(filter(None, (variant.name, game_text(variant.rules.summary))))]
    for section in how_to_play(variant):
        parts.append("\n  ".join([section.title, *(paragraph.text for paragraph in section.paragraphs)]))
    return "\n\n".join(parts)


def _actions(actions: Iterable[Action]) -> list[Paragraph]:
    """Return a paragraph for each sentence about actions, headed by the titles of those that share it."""
    titles: dict[str, list[str]] = {}
    for action in actions:
        control = _("Tap the pile to do this.") if action.pile else _("This is a button beneath the cards.")
        titles.setdefault(description_of(action.apply, control), []).append(action.title)
    return [
        Paragraph(_("{titles}: {rule}").format(titles=listed(dict.fromkeys(names), "or"), rule=rule))
        for rule, names in titles.items()
    ]


def _pile_rules(
    variant: Variant, first: Position, kind: Kind, numbers: Mapping[str, int], by_name: bool
) -> Iterator[Paragraph]:
    """Yield a paragraph for each different rule among the piles of one kind."""
    groups: dict[tuple[str, str], list[str]] = {}  # piles with the same title and rule share a paragraph
    shown = [pile for pile in variant.piles if pile.kind == kind and not pile.hidden]
    for pile in shown if by_name else sorted(shown, key=lambda pile: numbers.get(pile.name, 0)):
        groups.setdefault((pile.title, variant.pile_rule(pile.name).description), []).append(pile.name)
    shared = _shared_sentences([rule for _title, rule in groups]) if len(groups) > 2 else []
    for number, ((title, rule), names) in enumerate(groups.items()):
        text = " ".join(each for each in _sentences(rule) if each not in shared) if shared else rule
        examples = examples_for(variant, first, names) if number < _MOST_ILLUSTRATED else ()
        if len(groups) > 1:
            counted = [int(name[1:]) if by_name else numbers[name] for name in names]
            which = spoken_numbers(counted, prefix=names[0][0] * by_name)
            text = _naming_piles(kind, len(names), f"{which} ({title})" if title else which, text)
        elif title:
            text = _("{titles}: {rule}").format(titles=title, rule=text)
        yield Paragraph(text, tuple(names), examples)
    if shared:
        yield Paragraph(_("All of them: {rule}").format(rule=" ".join(shared)))


def _sentences(text: str) -> list[str]:
    return re.split(r"(?<=\.) ", text)


def _with_sentence(paragraphs: list[Paragraph], sentence: str) -> list[Paragraph]:
    """Add a sentence that is about all the paragraphs: to the only one, or else as one of its own."""
    if len(paragraphs) > 1:
        return [*paragraphs, Paragraph(sentence)]
    return [evolve(each, text=f"{each.text} {sentence}".strip()) for each in paragraphs]


def _without_repeats(paragraph: Paragraph, earlier: list[Paragraph]) -> Paragraph:
    """Leave out the closing sentences that earlier paragraphs have, but never the first."""
    said = {sentence for each in earlier for sentence in _sentences(each.text)}
    first, *others = _sentences(paragraph.text)
    while others and others[-1] in said:
        others.pop()
    return evolve(paragraph, text=" ".join([first, *others]))


def _shared_sentences(rules: list[str]) -> list[str]:
    """Return the sentences that every rule has, so that they are said once. Each keeps one of its own."""
    each_rule = [_sentences(rule) for rule in rules]
    shared = [sentence for sentence in each_rule[0] if all(sentence in rule for rule in each_rule)]
    return shared if all(set(rule) - set(shared) for rule in each_rule) else []


def _naming_piles(kind: Kind, count: int, numbers: str, rule: str) -> str:
    messages = {
        "tableau": ngettext("Column {numbers}: {rule}", "Columns {numbers}: {rule}", count),
        "foundation": ngettext("Foundation {numbers}: {rule}", "Foundations {numbers}: {rule}", count),
        "cell": ngettext("Cell {numbers}: {rule}", "Cells {numbers}: {rule}", count),
        "reserve": ngettext("Reserve {numbers}: {rule}", "Reserves {numbers}: {rule}", count),
    }
    return messages[kind].format(numbers=numbers, rule=rule)
