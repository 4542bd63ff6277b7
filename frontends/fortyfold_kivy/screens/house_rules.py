"""Changing a game's rules by touch, with its deal and its rules text following along."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from kivy.uix.widget import Widget

from fortyfold import FortyfoldError
from fortyfold.app import how_to_play
from fortyfold.authoring import HouseRule, Key, KeyGroup, OwnGame
from fortyfold.i18n import N_, _
from fortyfold_kivy import theme
from fortyfold_kivy.screens.check import CheckPage
from fortyfold_kivy.screens.dialogs import NamingPage
from fortyfold_kivy.screens.navigator import Navigator
from fortyfold_kivy.screens.page import Page
from fortyfold_kivy.theme import dp
from fortyfold_kivy.widgets.controls import PushButton
from fortyfold_kivy.widgets.editors import Editor, fault_texts
from fortyfold_kivy.widgets.parts import Still, Text, chips, column, flow, heading, note, row
from fortyfold_kivy.widgets.pictures import paint_deal


class HouseRulesPage(Page):
    """Makes a new game from the one on the table or, given `own`, changes that game's file."""

    title = N_("House rules")
    widest = 1200

    def __init__(self, shell: Navigator, own: OwnGame | None = None) -> None:
        super().__init__(shell)
        variant = self.profile.load(own.id) if own else self.presenter.session.current_rules()
        draft = shell.house_rule
        if not (draft and draft.parent.rules == variant.rules):
            draft = shell.house_rule = HouseRule(variant, self.profile)
        self.rule, self._own = draft, own
        # The outermost table of the keys that show. A game without columns has its rules in a plugin's.
        self._part = "tableau" if variant.rules.tableau.piles else ["", *variant.rules.options][-1]
        self._shows_rare_keys = False

    def header(self) -> Iterator[Widget]:
        label, save = (_("Save"), self._save_own) if self._own else (_("Save…"), self._ask_name)
        self._save_button = PushButton(label, partial(self._check, save), style="primary", name="save")
        yield self._save_button

    def side_width(self) -> int:
        return int(self.outer * 0.42) if self.width > self.height else 0

    def side(self) -> Iterator[Widget]:
        width = self.side_width()
        yield self._picture(width, 0.5)
        yield from fault_texts(self.rule.faults, width)  # here too, since their keys may be out of sight
        yield from self._rules_text(width)

    def pinned(self) -> Iterator[Widget]:
        if not self.side_width():
            yield self._picture(self.inner, 0.36)
            caption = fault_texts(self.rule.faults[:1], self.inner, 3) or self._caption()
            for text in caption:
                text.pos_hint = {"center_y": 0.5}
            yield row(caption, 64)  # of one height, so that the controls never move under a finger

    def content(self) -> Iterator[Widget]:
        self._save_button.enabled = bool(self.rule.changes) and not self.rule.faults
        groups = list(self.rule.groups())
        yield flow(self._tabs(groups))
        shown = [group for group in groups if group.keys and _part_of(group) == self._part]
        for group in shown:
            if len(group.path) > 1 and (len(shown) > 1 or group.path[-1].isdigit()):
                yield heading(group.title)
            for key in group.keys:
                if self._shows_rare_keys or not self._is_rare(group, key):
                    yield self._editor(group, key)
        yield flow(self._further_buttons(shown), padding=(0, dp(16), 0, 0))
        if not self.side_width():
            yield heading(_("The rules now"))
            yield from self._rules_text(self.inner)

    # The controls

    def _tabs(self, groups: Sequence[KeyGroup]) -> list[PushButton]:
        parts = {_part_of(group) for group in groups if group.keys}
        outermost = (group for group in groups if len(group.path) <= 1 and _part_of(group) in parts)
        titles = {_part_of(group): group.title for group in outermost}
        faulty = {
            _part_of(group)
            for group in groups
            for key in group.keys
            if self.rule.faults_at((*group.path, key.name))
        }
        labels = {part: f"{title} (!)" if part in faulty else title for part, title in titles.items()}
        return chips("part", labels, self._part, self._show_part)

    def _is_rare(self, group: KeyGroup, key: Key) -> bool:
        """Return whether a key may be folded away: few games use it or its piles, and this one does not."""
        path = (*group.path, key.name)
        default = list(key.default) if isinstance(key.default, tuple) else key.default
        is_unused = all(value in (None, default) for value in (self.rule.get(path), self.rule.original(path)))
        has_no_piles = key.name != "piles" and self.rule.get((*group.path, "piles")) == 0
        is_new_entry = self.rule.get(group.path) == {}  # it shows all that it could say
        return (
            (key.advanced or has_no_piles)
            and not is_new_entry
            and is_unused
            and not self.rule.faults_at(path)
        )

    def _editor(self, group: KeyGroup, key: Key) -> Widget:
        rule, path, width = self.rule, (*group.path, key.name), self.inner
        if rule.get(path) == rule.original(path):
            parts: list[Widget] = [Text(_(key.title), width, 16, bold=True)]
        else:
            title = _("{rule} (changed)").format(rule=_(key.title))
            parts = [Text(title, width, 16, theme.GOLD, bold=True)]
        if key.about:
            parts.append(Text(_(key.about).replace("`", ""), width, 13.5, theme.MUTED))
        piles = rule.get((*group.path, "piles"))
        editor = Editor(
            ".".join(path), key, piles if type(piles) is int else 0, width, partial(self._set, path)
        )
        parts += [flow(editor.controls(rule.get(path)), 6), *fault_texts(rule.faults_at(path), width)]
        return column(parts, 4, padding=(0, dp(10), 0, 0))

    def _further_buttons(self, groups: Sequence[KeyGroup]) -> Iterator[Widget]:
        if any(self._is_rare(group, key) for group in groups for key in group.keys):
            label, symbol = (
                (_("Fewer rules"), "minus") if self._shows_rare_keys else (_("More rules"), "plus")
            )
            yield PushButton(label, self._toggle_rare_keys, symbol, name="more rules")
        if self.rule.changes:
            yield PushButton(_("Undo all changes"), self._reset, "retry", name="undo all")

    # The preview

    def _picture(self, width: int, shape: float) -> Widget:
        variant, size = self.rule.variant, (width - dp(12), int(width * shape))
        try:
            picture = Still(paint_deal(variant, variant.deal(1), size), dp(6))
        except FortyfoldError as error:
            return Text(str(error), width, 14, theme.WARNING)
        picture.opacity = 0.3 if self.rule.faults else 1  # it shows the last rules that had no fault
        return picture

    def _help(self) -> dict[str, tuple[str, list[str]]]:
        """Return the title and the paragraphs of each section of the draft's help, by its key."""
        try:
            sections = how_to_play(self.rule.variant)
        except FortyfoldError:  # the picture has said why
            return {}
        return {each.key: (each.title, [part.text for part in each.paragraphs]) for each in sections}

    def _caption(self) -> list[Text]:
        """Return the help's first words on the part that shows: "cells" is told under "cell"."""
        sections = self._help()
        part = self._part.removesuffix("s")
        found = sections.get(part) or sections.get("goal")
        return [Text(found[1][0], self.inner, 13.5, theme.MUTED, most_lines=3)] if found else []

    def _rules_text(self, width: int) -> Iterator[Widget]:
        for key, (title, paragraphs) in self._help().items():
            if key != "tips":
                yield Text(title, width, 14, theme.GOLD, bold=True)
                yield note("\n".join(paragraphs), width)

    # What the player does

    def _show_part(self, part: str) -> None:
        self._part = part
        self.refresh()

    def _toggle_rare_keys(self) -> None:
        self._shows_rare_keys = not self._shows_rare_keys
        self.refresh()

    def _set(self, path: tuple[str, ...], value: object) -> None:
        self.rule.set(path, value)
        parts = {_part_of(group) for group in self.rule.groups() if group.keys}
        if len(path) == 1 and path[0] in parts:  # a list has a part of its own, while it has entries
            self._part = path[0]
        self.refresh()

    def _reset(self) -> None:
        self.rule = self.shell.house_rule = HouseRule(self.rule.parent, self.profile)
        self.refresh()

    def _check(self, save: Callable[[str], object]) -> None:
        self.shell.open(CheckPage(self.shell, self.rule.variant, save))

    def _ask_name(self, summary: str) -> None:
        remark = _("It is saved as a rule file in {folder}.").format(folder=self.profile.home / "games")
        self.shell.open(
            NamingPage(
                self.shell, self.rule.name, _("Save and play"), self._save_new, f"{summary} {remark}".strip()
            )
        )

    def _save_new(self, name: str) -> None:
        self.rule.name = name
        self.presenter.open(self.rule.save())
        self.shell.house_rule = None
        self.shell.to_table()

    def _save_own(self, _summary: str) -> None:
        with self.reporting():
            if self._own:
                self._own.change(self.rule.changes)
            self.shell.house_rule = None
            self.presenter.follow_edits()
            self.shell.back()


def _part_of(group: KeyGroup) -> str:
    return group.path[0] if group.path else ""
