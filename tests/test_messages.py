"""Every message can be extracted and translated: it is a literal, whole, and has named placeholders."""

import ast
import re
from string import Formatter

import pytest

from docs.scripts.translations import ROOT, SOURCES

# Which arguments of each function are messages.
MESSAGES = {"_": slice(0, 1), "N_": slice(0, 1), "ngettext": slice(0, 2), "pgettext": slice(1, 2)}


def is_translation(node):
    """True for `_(...)` and its kin, and for `_(...).format(...)`."""
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr == "format":
        node = node.func.value
    return isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in MESSAGES


def has_literal_message(node):
    return is_translation(node) and any(isinstance(each, ast.Constant) for each in node.args)


def placeholders(message):
    return {name for _, name, _, _ in Formatter().parse(message) if name is not None}


def has_prose(node):
    """True for a literal with words in it. Markup such as [b] is none."""
    return isinstance(node, ast.Constant) and re.search(
        r"[A-Za-z]{2}", re.sub(r"\[.*?(\]|$)", "", str(node.value))
    )


def faults_in_call(call, parent, in_function):
    name = call.func.id
    if name != "N_" and not in_function:
        yield "is translated at import time: mark it with N_"
    names = set()
    for message in call.args[MESSAGES[name]]:
        if isinstance(message, ast.Constant):
            names |= placeholders(message.value)
            if not message.value or message.value != message.value.strip(" "):
                yield "is a fragment"
        elif name != "_" or not isinstance(message, ast.Name | ast.Attribute | ast.Subscript | ast.Call):
            yield "is not a literal"  # `_` alone may be given a constant that N_ has marked
        elif isinstance(message, ast.Call) and getattr(message.func, "attr", "") == "format":
            yield "is formatted before it is translated"
    if not all(each.isidentifier() for each in names):
        yield "has a placeholder without a plain name"
    if isinstance(parent, ast.Call) and all(keyword.arg for keyword in parent.keywords):
        for missing in sorted(names - {keyword.arg for keyword in parent.keywords}):
            yield f"gets no value for {{{missing}}}"


def faults(source):
    """Yield the line and the fault of each message in some Python source."""
    tree = ast.parse(source)
    formatted = {
        node.func.value: node
        for node in ast.walk(tree)
        if is_translation(node) and isinstance(node.func, ast.Attribute)
    }
    bodies = [
        statement
        for node in ast.walk(tree)
        if isinstance(node, ast.FunctionDef | ast.Lambda)
        for statement in (node.body if isinstance(node.body, list) else [node.body])
    ]
    in_functions = {node for body in bodies for node in ast.walk(body)}
    for node in ast.walk(tree):
        if is_translation(node) and isinstance(node.func, ast.Name):
            for fault in faults_in_call(node, formatted.get(node), node in in_functions):
                yield node.lineno, fault
        parts = []
        if isinstance(node, ast.JoinedStr):
            parts = [each.value if isinstance(each, ast.FormattedValue) else each for each in node.values]
        elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
            parts = [node.left, node.right]
        if isinstance(node, ast.FormattedValue) and any(map(has_literal_message, ast.walk(node))):
            yield node.lineno, "is inside an f-string, where Babel does not look"
        if any(map(is_translation, parts)) and any(map(has_prose, parts)):
            yield node.lineno, "is glued to untranslated words"


def test_every_message_in_the_source_can_be_translated():
    found = [
        f"{file.relative_to(ROOT)}:{line}: the message {fault}"
        for file in SOURCES
        if "i18n" in (source := file.read_text(encoding="utf-8")) and file.name != "i18n.py"
        for line, fault in faults(source)
    ]
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ('TITLE = _("Options")', "import time"),
        ('def show(title=_("Options")): ...', "import time"),
        ('lambda: _(f"{card} is covered.")', "not a literal"),
        ('lambda: _("Move " + card)', "not a literal"),
        ("lambda: ngettext(one, many, 2)", "not a literal"),
        ('lambda: _("{card} is covered.".format(card=card))', "formatted before"),
        ('lambda: _("{} is covered.").format(card)', "plain name"),
        ('lambda: _("{card.label} is covered.").format(card=card)', "plain name"),
        ('lambda: _("{card} is covered.").format(pile=card)', "no value for {card}"),
        ('lambda: _(" is covered.")', "fragment"),
        ('lambda: _("Deal") + " again"', "glued"),
        ("""lambda: f"{_('Deal')} again" """, "glued"),
        ("""lambda: f"{_('Deal')} {number}" """, "f-string"),
    ],
)
def test_the_check_finds_each_kind_of_fault(source, fault):
    assert any(fault in each for _, each in faults(source))
