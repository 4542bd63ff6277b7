"""Finding the plugins that installed packages offer."""

import shutil
import sys

import pytest

from fortyfold import RuleError
from fortyfold.plugins.discovery import Plugins


@pytest.mark.parametrize("target", ["nested:Outer.inner", "nested : Outer.inner [extra]"])
def test_a_package_offers_its_plugin_until_it_is_removed(tmp_path, monkeypatch, target):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "nested.py").write_text("class Outer:\n    inner = object()")
    (package := tmp_path / "mine-1.0.dist-info").mkdir()
    (package / "entry_points.txt").write_text(f"[fortyfold]\nmine = {target}\n")
    assert Plugins(tmp_path / "plugins").get("mine") == ("mine", sys.modules.pop("nested").Outer.inner)
    shutil.rmtree(package)
    with pytest.raises(RuleError, match='no plugin "mine"'):
        Plugins(tmp_path / "plugins").get("mine")
