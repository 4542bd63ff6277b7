"""Finding installed plugins, with and without the answer that is kept in the cache folder."""

import shutil
import sys
import zipfile

import pytest

from fortyfold.plugins import installed
from fortyfold.plugins.catalog import Catalog
from fortyfold.plugins.installed import FILE_NAME, installed_plugins


@pytest.fixture
def cache(home):
    (home / "cache").mkdir()
    return home / "cache"


@pytest.fixture
def site(tmp_path, monkeypatch):
    (tmp_path / "site").mkdir()
    monkeypatch.syspath_prepend(tmp_path / "site")
    return tmp_path / "site"


def install(site, line, folder="mine-1.0.dist-info"):
    (site / folder).mkdir(exist_ok=True)
    (site / folder / "entry_points.txt").write_text(f"[fortyfold]\n{line}\n")


def test_while_no_package_changes_they_are_not_asked_again(cache, monkeypatch):
    first = installed_plugins(cache)
    assert ("classics", "fortyfold_variants.games") in first
    monkeypatch.delattr(installed, "_ask_importlib")
    assert installed_plugins(cache) == first


@pytest.mark.parametrize("folder", ["mine-1.0.dist-info", "mine.egg-info"])
def test_installing_editing_and_removing_a_package_are_noticed(cache, site, folder):
    before = installed_plugins(cache)
    for target in ("mine", "mine.renamed"):
        install(site, f"mine = {target}", folder)
        assert installed_plugins(cache) == [("mine", target), *before]
    shutil.rmtree(site / folder)
    assert installed_plugins(cache) == before


def test_so_is_a_package_in_a_zip_archive(cache, tmp_path, monkeypatch):
    before = installed_plugins(cache)
    with zipfile.ZipFile(tmp_path / "mine.zip", "w") as archive:
        archive.writestr("mine-1.0.dist-info/entry_points.txt", "[fortyfold]\nmine = mine\n")
        archive.writestr("mine-1.0.dist-info/METADATA", "Name: mine\n")
    monkeypatch.syspath_prepend(tmp_path / "mine.zip")
    assert installed_plugins(cache) == [("mine", "mine"), *before]


@pytest.mark.parametrize("damage", [b"", b"\xff\0\xfe", b"7", b"[[], [1]]", b"[[]"])
def test_a_damaged_answer_is_replaced(cache, damage):
    plugins, whole = installed_plugins(cache), (cache / FILE_NAME).read_bytes()
    (cache / FILE_NAME).write_bytes(damage)
    assert installed_plugins(cache) == plugins
    assert (cache / FILE_NAME).read_bytes() == whole


def test_loading_games_makes_no_cache_folder(home):
    assert "klondike" in Catalog().ids()
    assert not (home / "cache").exists()


@pytest.mark.parametrize("target", ["nested:Outer.inner", "nested : Outer.inner [extra]"])
def test_an_entry_point_may_name_an_object(cache, site, target):
    (site / "nested.py").write_text("class Outer:\n    inner = object()")
    install(site, f"mine = {target}")
    for _asked_then_kept in range(2):
        assert Catalog()._plugins.get("mine") == ("mine", sys.modules["nested"].Outer.inner)
    del sys.modules["nested"]
