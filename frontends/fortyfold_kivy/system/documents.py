"""Android's document picker, the only way for a file to leave the app's private folder or to enter it."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

from kivy.clock import Clock
from kivy.utils import platform

from fortyfold import FortyfoldError
from fortyfold.i18n import _

HAS_PICKER = platform == "android"
_REQUEST, _RESULT_OK = 40, -1

Document = Any  # a Java Uri


def choose_to_open(media_type: str, then: Callable[[Document | None], object]) -> None:
    """Let the player choose a document, and call `then` with it, or with None if they go back."""
    _choose("android.intent.action.OPEN_DOCUMENT", media_type, "", then)


def choose_to_create(media_type: str, name: str, then: Callable[[Document | None], object]) -> None:
    """Let the player say where a new document goes. The rest is as in `choose_to_open`."""
    _choose("android.intent.action.CREATE_DOCUMENT", media_type, name, then)


def copy_in(document: Document, file: Path) -> None:
    """Copy a document into a file of our own."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with _opened(document, "r") as source, file.open("wb") as target:
            shutil.copyfileobj(source, target)
    except Exception as error:  # Java's errors are no OSError
        raise FortyfoldError(_("That file cannot be read: {reason}").format(reason=error)) from error


def copy_out(file: Path, document: Document) -> None:
    """Copy a file of our own into a document."""
    try:
        with file.open("rb") as source, _opened(document, "w") as target:
            shutil.copyfileobj(source, target)
    except Exception as error:
        raise FortyfoldError(_("The file cannot be written there: {reason}").format(reason=error)) from error


def _choose(action: str, media_type: str, name: str, then: Callable[[Document | None], object]) -> None:
    from android import activity, mActivity
    from jnius import autoclass

    def answered(request: int, result: int, answer: Any) -> None:
        if request == _REQUEST:
            document = answer.getData() if result == _RESULT_OK and answer else None
            Clock.schedule_once(lambda _elapsed: finish(document))  # Android answers on a thread of its own

    def finish(document: Document | None) -> None:
        activity.unbind(on_activity_result=answered)
        then(document)

    intent = autoclass("android.content.Intent")(action)
    intent.addCategory("android.intent.category.OPENABLE")
    intent.setType(media_type)
    if name:  # a Python text would also suit the putExtra that takes an array of characters
        intent.putExtra("android.intent.extra.TITLE", autoclass("java.lang.String")(name))
    activity.bind(on_activity_result=answered)
    mActivity.startActivityForResult(intent, _REQUEST)


def _opened(document: Document, mode: str) -> IO[bytes]:
    from android import mActivity

    descriptor = mActivity.getContentResolver().openFileDescriptor(document, mode).detachFd()
    return os.fdopen(descriptor, f"{mode}b")
