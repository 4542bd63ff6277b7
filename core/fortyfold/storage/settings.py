"""The player's options, in a TOML file that may also be edited by hand."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal, TypeAlias, cast, get_args

import tomli_w
import tomlkit
from attrs import evolve, field, frozen
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Array

from fortyfold.errors import Fault, RuleError
from fortyfold.i18n import _, listed
from fortyfold.plugins.names import upgraded_address
from fortyfold.rulefile.shapes import LONGEST_LIST, Between
from fortyfold.rulefile.source import LARGEST_FILE, Source
from fortyfold.rulefile.spelling import find
from fortyfold.rulefile.values import structure, unstructure
from fortyfold.solver.deals import Level
from fortyfold.storage.files import keep_damaged, locked, reason_for, write_atomically

FORMAT = 2
FILE_NAME = "settings.toml"

Difficulty: TypeAlias = Literal["any", "winnable", Level]  # which deals New gives
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)

_LIST_OVER_LINES = re.compile(r"(?m)^[\w \t-]+=[ \t]*\[[^\]=]*\]")


def _is_a_size(_settings: object, _field: object, value: tuple[int, ...]) -> None:
    if len(value) != 2:
        raise ValueError(_("window: give a width and a height."))


def _are_difficulties(_settings: object, _field: object, entries: tuple[str, ...]) -> None:
    for entry in entries:
        if len(words := entry.split(maxsplit=1)) != 2 or words[0].lower() not in DIFFICULTIES:
            message = _('difficulty: "{entry}" must be one of {words}, and then the address of a game.')
            raise ValueError(message.format(entry=entry, words=listed(DIFFICULTIES, "or")))


@frozen
class Settings:
    """The player's options. A key that a file lacks has its default, so new keys need no new format."""

    scoring: Literal["game", "timed", "standard", "none"] = "game"  # "game": as the rule file says
    autoplay: bool = True
    winnable_deals: bool = False  # in the games that have no entry in `difficulty`
    difficulty: tuple[str, ...] = field(default=(), validator=_are_difficulties)  # "hard bundled:yukon"
    move_runs: bool = False
    tap: Literal["move", "choose"] = "move"  # "choose": a second tap says where the card goes
    dim_blocked: bool = False
    fan_waste: bool = True
    show_clock: bool = True
    deck: Literal["classic", "poster", "midnight"] = "classic"
    face: Literal["classic", "plain", "large"] = "classic"
    table: Literal["green", "blue", "wine", "dark", "teal", "violet", "walnut", "slate"] = "green"
    back: Literal["navy", "crimson", "forest", "charcoal", "poster", "midnight"] = "navy"
    own_deck: str = ""  # each of these three names a file in the folder "looks", which is shown instead
    own_back: str = ""
    own_table: str = ""
    four_color: bool = False
    animation: Literal["slow", "normal", "fast", "none"] = "normal"
    celebration: Literal["any", "wheel", "fountain", "fireworks", "ribbon", "heart", "none"] = "any"
    less_motion: bool = False
    sound: bool = True
    volume: Annotated[int, Between(10, 100)] = 50
    vibration: bool = True  # on Android
    left_handed: bool = False
    scale: Annotated[int, Between(75, 200)] = 100
    language: str = "system"  # or a code, such as "de"
    window: tuple[Annotated[int, Between(1, 32767)], ...] = field(default=(1280, 800), validator=_is_a_size)
    favorites: tuple[str, ...] = ()
    state_goal: bool = True  # whether a game's first deal states its goal, and offers a lesson
    first_steps: bool = True  # whether the window has yet to teach a new player


def difficulties_in(settings: Settings) -> dict[str, Difficulty]:
    """Return the difficulty that the player has chosen for each game, by its address."""
    entries = (entry.split(maxsplit=1) for entry in settings.difficulty)
    return {address: cast(Difficulty, word.lower()) for word, address in entries}


def difficulty_entries(difficulties: Mapping[str, Difficulty]) -> tuple[str, ...]:
    """Return the setting `difficulty` that holds these choices."""
    return tuple(f"{difficulty} {address}" for address, difficulty in difficulties.items())[-LONGEST_LIST:]


class SettingsFile:
    """The file of options. `value` always holds usable settings, whatever has become of the file."""

    def __init__(self, home: Path) -> None:
        self.value = Settings()
        self.unsaved: str | None = None  # why the disk refuses the options just now
        self._file = home / FILE_NAME
        self._unwritten: dict[str, Any] = {}
        self._notices: list[str] = []
        self._last_trouble = ""
        self._synchronise()

    def change(self, **fields: Any) -> None:
        """Set some options, keeping what another window has set. Raises `ValueError` for a wrong value."""
        faults: list[Fault] = []
        checked = structure(Settings, unstructure(fields), faults)
        if faults:
            raise ValueError(" ".join(map(str, faults)))
        self._unwritten |= {name: getattr(checked, name) for name in fields}
        self.value = evolve(self.value, **self._unwritten)
        self._synchronise()

    def catch_up(self) -> None:
        """Try again to write the changes that the disk refused."""
        if self._unwritten:
            self._synchronise()

    def take_notices(self) -> list[str]:
        """Return the messages for the player that have not been given yet."""
        notices, self._notices = self._notices, []
        return notices

    def _synchronise(self) -> None:
        try:
            if self._unwritten:
                self._file.parent.mkdir(parents=True, exist_ok=True)
            with locked(self._file.parent):
                trouble = self._merge_with_file()
            self.unsaved = None
        except (OSError, UnicodeEncodeError) as error:
            message = _("Options are not being saved: {file} cannot be used ({reason}).")
            trouble = self.unsaved = message.format(file=self._file, reason=reason_for(error))
        if trouble and trouble != self._last_trouble:
            self._notices.append(trouble)
        self._last_trouble = trouble

    def _merge_with_file(self) -> str:
        """Read the file, and write the changes into it. Return why it must be left alone, if it must."""
        faults: list[Fault] = []
        if (raw := _content_of(self._file)) is not None:
            data = _parsed(raw, faults)
            version = _take_format(data)
            if type(version) is int and version > FORMAT:
                return _(
                    "{file} is from a newer release of Fortyfold, and is left untouched. "
                    "Options that you change will not be saved."
                ).format(file=self._file)
            self.value = evolve(_sound_values(data, faults), **self._unwritten)
            if version not in (1, FORMAT):
                message = _("It does not end with format = {number}, so it may be cut short.")
                faults.append(Fault("", message.format(number=FORMAT)))
        if faults:
            damaged = keep_damaged(self._file, self._file.read_bytes())
            message = _(
                "The settings file was damaged. It is kept as {file}, and what could be read of it "
                "is in use. {reason}"
            )
            self._notices.append(message.format(file=damaged, reason=faults[0]))
        if faults or self._unwritten:
            write_atomically(self._file, _edited(raw, self.value))
            self._unwritten = {}
        return ""


def stored_language(home: Path) -> str:
    """Return the `language` option without repairing the file or reporting its faults."""
    with suppress(OSError, UnicodeEncodeError):
        if raw := _content_of(home / FILE_NAME):
            return read_settings(raw).language
    return Settings().language


def _content_of(file: Path) -> bytes | None:
    try:
        with file.open("rb") as stream:
            return stream.read(LARGEST_FILE + 1)
    except FileNotFoundError:
        return None


def read_settings(raw: bytes) -> Settings:
    """Return the options that can be read of a file's content, and defaults for the others."""
    data = _parsed(raw, [])
    _take_format(data)
    return _sound_values(data, [])


def _take_format(data: dict[str, Any]) -> object:
    """Remove the format's number and return it, with the options brought up to the present format."""
    version = data.pop(find("format", data) or "format", None)
    key = find("favorites", data)
    if version != FORMAT and key and isinstance(data[key], list):
        data[key] = [upgraded_address(each) if isinstance(each, str) else each for each in data[key]]
    return version


def _parsed(raw: bytes, faults: list[Fault]) -> dict[str, Any]:
    """Return the keys of the whole file or, if that is not TOML, of each statement that is."""
    try:
        return dict(Source.decode(raw, FILE_NAME).data)
    except RuleError as error:
        faults += error.faults
    text = raw.decode(json.detect_encoding(raw), errors="replace")
    data: dict[str, Any] = {}
    for statement in [*text.splitlines(), *_LIST_OVER_LINES.findall(text)]:
        with suppress(RuleError):
            data |= Source.parse(statement, FILE_NAME).data
    return data


def _sound_values(data: Mapping[str, Any], faults: list[Fault]) -> Settings:
    found: list[Fault] = []
    if (whole := structure(Settings, data, found)) and not found:
        return whole
    # Key by key, because a failed validator would cost the whole table.
    sound = {key: value for key, value in data.items() if structure(Settings, {key: value}, faults)}
    return structure(Settings, sound, []) or Settings()


def written(settings: Settings) -> bytes:
    """Return a settings file. The version comes last, so that a file cut short after any line is noticed."""
    return tomli_w.dumps(unstructure(settings) | {"format": FORMAT}).encode()


def _edited(raw: bytes | None, settings: Settings) -> bytes:
    """Return a file's content with these settings. Its comments, order and spellings stay, if it is TOML."""
    try:
        document = tomlkit.parse(Source.decode(raw, FILE_NAME).text.rstrip() + "\n") if raw else None
    except (RuleError, TOMLKitError):
        document = None
    if document is None:
        return written(settings)
    version = document.item(key) if (key := find("format", document)) else None
    wanted, defaults = unstructure(settings), unstructure(Settings())
    for key, value in document.unwrap().items():
        if (name := find(key, wanted)) is None:
            del document[key]
            continue
        faults: list[Fault] = []
        read, new = structure(Settings, {key: value}, faults), wanted.pop(name)
        if faults or getattr(read, name) != getattr(settings, name):
            _set(document, key, new)
    document.update({name: value for name, value in wanted.items() if value != defaults[name]})
    document["format"] = version or FORMAT  # last again, and with its comment
    document["format"] = FORMAT
    return tomlkit.dumps(document).encode()


def _set(document: tomlkit.TOMLDocument, key: str, value: Any) -> None:
    """Set a key. A list is changed item by item, since it may have comments between them."""
    if not (isinstance(items := document[key], Array) and isinstance(value, list)):
        document[key] = value
        return
    for index in reversed(range(len(items))):
        if len(items) > len(value) and items[index] not in value:
            del items[index]
    for index, item in enumerate(value):
        if index < len(items):
            items[index] = item
        else:
            items.append(item)
    del items[len(value) :]
