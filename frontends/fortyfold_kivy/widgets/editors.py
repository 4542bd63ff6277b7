"""Touch controls for a key of a rule file, chosen by the key's shape."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from attrs import NOTHING, evolve, frozen
from kivy.uix.widget import Widget

from fortyfold import Between, Fault
from fortyfold.authoring import Choice, Key, ListOf, OneOf, Plain, Shape
from fortyfold.i18n import _, format_number
from fortyfold_kivy import theme
from fortyfold_kivy.widgets.controls import PushButton, Style
from fortyfold_kivy.widgets.field import Field
from fortyfold_kivy.widgets.parts import Text, chips, note, row, stepper


@frozen
class Editor:
    """Builds the controls of one key. `change` is called with each new value."""

    name: str  # the start of each control's name
    key: Key
    piles: int  # how long a list with an item for each pile would be
    width: int
    change: Callable[[Any], object]

    def controls(self, value: Any) -> list[Widget]:
        """Return the controls for every form that the key may take, with its present form first."""
        if self.key.entry:
            return list(self._entries(value))
        may_go = value is not None and self.key.default is None and not isinstance(value, dict)
        return self._forms(value) + (
            [self._button(_("Leave out"), "leave out", None, "no")] if may_go else []
        )

    def _entries(self, value: Any) -> Iterator[Widget]:
        """Yield the buttons that add and remove the entries of a list. Their keys show elsewhere."""
        words = [shape for shape in _alternatives(self.key.shape) if isinstance(shape, Choice)]
        yield from self._single(words, value if isinstance(value, str) else None)
        entries = value if isinstance(value, list) else []
        for place in range(len(entries)):
            rest = entries[:place] + entries[place + 1 :]
            label = _("Remove no. {number}").format(number=place + 1)
            yield self._button(
                label,
                f"remove {place + 1}",
                rest or ([] if self.key.default == () else self.key.default),
                "minus",
            )
        keys = self.key.entry.keys if self.key.entry else ()
        blank = {key.name: "" for key in keys if key.default is NOTHING}
        yield self._button(_("Add"), "add", [*entries, blank], "plus")

    def _forms(self, value: Any) -> list[Widget]:
        if value is None and self.key.default is not NOTHING:  # in a table that has just been added
            value = list(self.key.default) if isinstance(self.key.default, tuple) else self.key.default
        shapes = _alternatives(self.key.shape)
        is_list = isinstance(value, list)
        lists = [shape for shape in shapes if isinstance(shape, ListOf)]
        singles = [shape for shape in shapes if not isinstance(shape, ListOf)]
        if lists and (is_list or not singles):
            controls = list(self._list(lists[0].item, value or [], is_per_pile=bool(singles)))
            if singles and self._is_per_pile(lists[0].item):
                one = value[-1] if value else _first_value(singles[0])
                return [*controls, self._button(_("The same for all"), "one", one)]
            return controls + list(self._single(singles, None))
        controls = list(self._single(singles, value))
        if lists and self._is_per_pile(lists[0].item):
            item = value if _fits(lists[0].item, value) else _first_value(lists[0].item)
            label = _("Pile by pile") if self.piles else _("Several")
            controls.append(self._button(label, "list", [item] * (self.piles or 2)))
        return controls

    def _is_per_pile(self, item: Shape) -> bool:
        return all(isinstance(each, Between | Choice) for each in _alternatives(item))

    def _button(self, label: str, name: str, value: Any, symbol: str = "", style: Style = "raised") -> Widget:
        return PushButton(label, partial(self.change, value), symbol, style, name=f"{self.name}: {name}")

    def _single(self, shapes: Sequence[Shape], value: Any) -> Iterator[Widget]:
        for shape in shapes:
            match shape:
                case Between() if type(value) is int:
                    yield self._number(shape, value, "{value}".format)
                case Between():
                    yield self._button(_("A number"), "number", _first_value(shape))
                case Choice(words):
                    yield from chips(
                        self.name, {word: self.key.label(word) for word in words}, value, self.change
                    )
                case Plain(kind) if kind is bool:
                    yield from chips(self.name, {True: _("Yes"), False: _("No")}, value, self.change)
                case Plain(kind) if kind is float:
                    yield self._typed(str(value or ""), _as_number)
                case Plain():
                    yield self._typed(
                        str(value or ""), lambda text: text or (None if self.key.default is None else "")
                    )
                case _ if value is None:  # a table that the game lacks
                    yield self._button(_("Add"), "add", {}, "plus")
                case _:
                    yield self._in_the_file()

    def _list(self, item: Shape, values: list[Any], is_per_pile: bool) -> Iterator[Widget]:
        if isinstance(item, Choice) and not is_per_pile:
            yield from self._word_list(item.words, values)
        elif self._is_per_pile(item):
            yield from self._items(item, values)
        elif item == Plain(str) and all(len(value.split()) == 1 for value in values):
            yield self._typed(" ".join(values), lambda text: text.replace(",", " ").split())
        else:
            yield self._in_the_file()

    def _typed(self, text: str, value_of: Callable[[str], Any]) -> Widget:
        """Return a field, whose text is taken by Enter or by the button beside it."""

        def take() -> None:
            self.change(value_of(field.text))

        field = Field(_(self.key.title), text, lambda _text: None, take, name=f"{self.name}: text")
        return row([field, PushButton(_("Apply"), take, name=f"{self.name}: apply")])

    def _in_the_file(self) -> Widget:
        return note(_("This can be changed only in the rule file."), self.width)

    def _items(self, item: Shape, values: list[Any]) -> Iterator[Widget]:
        """Yield a stepper for each item. Where they are not piles, the list can also grow and shrink."""

        def change_at(place: int, value: Any) -> None:
            self.change([*values[:place], value, *values[place + 1 :]])

        # Translators: the second is an item of a list, such as the cards drawn in the second pass.
        pattern = _("Pile {number}: {value}") if self.piles else _("No. {number}: {value}")
        for place, value in enumerate(values):
            editor = evolve(self, name=f"{self.name} {place + 1}", change=partial(change_at, place))
            label = partial(pattern.format, number=place + 1)
            if isinstance(item, Between):
                yield editor._number(item, value, label)
            else:
                yield editor._one_of(_values_of(item), value, label)
        if not self.piles or len(values) != self.piles:
            yield self._button(_("Add"), "add", [*values, *(values[-1:] or [_first_value(item)])], "plus")
            if values:
                yield self._button(_("Remove"), "remove", values[:-1], "minus")

    def _number(self, limits: Between, value: int, label: Callable[..., str]) -> Widget:
        def step(direction: int) -> None:
            # Large numbers go in large steps: 700,000 is followed by 800,000.
            size = 10 ** (len(str(abs(value + direction))) - 1) if limits.most - limits.least > 400 else 1
            self.change(min(max(value + direction * (size if size > 10 else 1), limits.least), limits.most))

        shown = label(value=format_number(value))
        return stepper(self.name, shown, step, value > limits.least, value < limits.most, 56)

    def _one_of(self, choices: Sequence[Any], value: Any, label: Callable[..., str]) -> Widget:
        def step(direction: int) -> None:
            self.change(choices[(choices.index(value) + direction) % len(choices)])

        return stepper(self.name, label(value=self.key.label(str(value))), step, width=110)

    def _word_list(self, words: Sequence[str], chosen: list[str]) -> Iterator[Widget]:
        """Yield buttons that add and remove words. A key that has several by default is a set of switches."""
        if len(self.key.default or ()) > 1 and len(set(chosen)) == len(chosen):
            for word in words:
                toggled = [each for each in words if (each in chosen) != (each == word)]
                yield self._button(
                    self.key.label(word), word, toggled, "", "primary" if word in chosen else "raised"
                )
            return
        for place, word in enumerate(chosen):
            rest = chosen[:place] + chosen[place + 1 :]
            yield self._button(self.key.label(word), f"remove {place + 1}", rest, "no", "primary")
        for word in words:
            yield self._button(self.key.label(word), f"add {word}", [*chosen, word], "plus")


def _as_number(text: str) -> float | str:
    """Read a number. Anything else is passed on, for the reader of rule files to explain."""
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return text


def _alternatives(shape: Shape) -> tuple[Shape, ...]:
    return shape.shapes if isinstance(shape, OneOf) else (shape,)


def _values_of(shape: Shape) -> list[Any]:
    """Return the words and the first thousand numbers that a shape allows."""
    values: list[Any] = []
    for each in _alternatives(shape):
        if isinstance(each, Between):
            values += range(each.least, each.most + 1)[:1000]
        elif isinstance(each, Choice):
            values += each.words
    return values


def _fits(shape: Shape, value: Any) -> bool:
    return value in _values_of(shape)


def _first_value(shape: Shape) -> Any:
    """Return a value to start from: 1 if the shape allows it, or else its first."""
    if isinstance(shape, Between):
        return min(max(1, shape.least), shape.most)
    return next(iter(_values_of(shape)), None)


def fault_texts(faults: Sequence[Fault], width: int, most_lines: int = 0) -> list[Text]:
    """Return a paragraph for each fault or finding."""
    messages = (fault.message.replace("`", "") for fault in faults)
    return [
        Text(each[:1].upper() + each[1:], width, 13.5, theme.WARNING, most_lines=most_lines)
        for each in messages
    ]
