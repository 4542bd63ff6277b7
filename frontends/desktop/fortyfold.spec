# PyInstaller's recipe: `make desktop` builds dist/fortyfold/ from it.
import os
import sys

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

os.environ.update(KIVY_NO_ARGS="1", KIVY_NO_CONFIG="1", KIVY_NO_FILELOG="1", KIVY_LOG_MODE="PYTHON")
PACKAGES = ["fortyfold", "fortyfold_variants", "fortyfold_cli", "fortyfold_kivy"]
ICON = os.path.join(SPECPATH, "..", "fortyfold_kivy", "icon.png")

analysis = Analysis(
    ["launcher.py"],
    # Plugins and commands are imported by name, and a player's plugin may import any of our modules.
    hiddenimports=[module for package in PACKAGES for module in collect_submodules(package)],
    # Without the metadata the entry points vanish, and with them every game.
    datas=copy_metadata("fortyfold") + [file for package in PACKAGES for file in collect_data_files(package)],
    excludes=["tkinter", "hypothesis", "mypy", "pytest"],
)
program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name="fortyfold",
    icon=None if sys.platform == "linux" else ICON,
)
COLLECT(program, analysis.binaries, analysis.datas, name="fortyfold")
