# PyInstaller's recipe, which build.py runs.
import os
import sys
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from fortyfold_kivy.art import painters
from fortyfold_kivy.system import startup

# PyInstaller imports what it collects. Kivy must then open no window, and not complain of having none.
startup.prepare_kivy()
os.environ.update(KIVY_WINDOW="none", KIVY_LOG_MODE="MIXED", KIVY_NO_CONSOLELOG="1")

PACKAGES = ["fortyfold", "fortyfold_variants", "fortyfold_cli", "fortyfold_kivy"]
UNUSED = ["docutils", "kivy.lib.gstplayer", "PIL._avif", "pygments", "readline", "requests", "setuptools", "tkinter"]
# A player's plugin may import any of the standard library, but for its own windows, build tools and demos.
NOT_FOR_PLUGINS = {
    *("_tkinter", "idlelib", "turtle", "turtledemo"),
    *("distutils", "ensurepip", "lib2to3"),
    *("antigravity", "this"),
}
STANDARD_LIBRARY = [name for name in sorted(sys.stdlib_module_names - NOT_FOR_PLUGINS - set(UNUSED)) if find_spec(name)]
# A Linux graphics driver fails to load beside copies of these that are older than its system's.
FROM_THE_SYSTEM = ("libstdc++.so", "libgcc_s.so", "libX11.so")
VERSION = version("fortyfold")
ICON = Path(workpath, "fortyfold").with_suffix({"win32": ".ico", "darwin": ".icns"}.get(sys.platform, ".png"))
painters.paint_icon(512).save(ICON)


def modules_in(name):
    """Return a module's name and, if it is a package, the names of all that it holds but tests."""
    return collect_submodules(name, filter=lambda module: not {"test", "tests"} & set(module.split(".")))


def windows_libraries():
    """Return SDL, GLEW and ANGLE. They are loaded by name, and ANGLE draws where OpenGL 2 is missing."""
    from kivy_deps import angle, glew, sdl2

    folders = [*angle.dep_bins, *glew.dep_bins, *sdl2.dep_bins]
    return [(str(file), ".") for folder in folders for file in Path(folder).glob("*.dll")]


def windows_version(file_name):
    """Return what Explorer shows under Properties, and the Task Manager as the program's name."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")), 0)
    texts = {
        "ProductName": "Fortyfold",
        "FileDescription": "Fortyfold",
        "ProductVersion": VERSION,
        "FileVersion": VERSION,
        "OriginalFilename": f"{file_name}.exe",
        "LegalCopyright": "The Fortyfold authors, MIT licence",
    }
    table = info.StringTable("040904B0", [info.StringStruct(*pair) for pair in texts.items()])
    english_in_unicode = info.VarStruct("Translation", [0x0409, 0x04B0])
    return info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers),
        [info.StringFileInfo([table]), info.VarFileInfo([english_in_unicode])],
    )


analysis = Analysis(
    ["launcher.py"],
    hookspath=[os.path.join(SPECPATH, "hooks")],
    # Plugins and commands are imported by name, and a player's plugin may import any of our modules.
    hiddenimports=[module for name in PACKAGES + STANDARD_LIBRARY for module in modules_in(name)],
    binaries=windows_libraries() if sys.platform == "win32" else [],
    # The metadata holds our entry points, and so every game, and the licences of the libraries.
    datas=[(str(ICON), "."), *copy_metadata("fortyfold", recursive=True)]
    + [file for package in PACKAGES for file in collect_data_files(package, excludes=["**/*.po"])],
    excludes=UNUSED,
)
analysis.binaries = [entry for entry in analysis.binaries if not entry[0].startswith(FROM_THE_SYSTEM)]
modules = PYZ(analysis.pure)


def program(name, console):
    return EXE(
        modules,
        analysis.scripts,
        exclude_binaries=True,
        name=name,
        console=console,
        icon=None if sys.platform == "linux" else str(ICON),
        version=windows_version(name) if sys.platform == "win32" else None,
    )


# On Windows a program either always opens a console or can never print, so there is one of each kind.
if sys.platform == "win32":
    programs = [program("Fortyfold", console=False), program("fortyfold-console", console=True)]
else:
    programs = [program("fortyfold", console=sys.platform != "darwin")]
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="fortyfold")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Fortyfold.app",
        icon=str(ICON),
        bundle_identifier="org.fortyfold.fortyfold",
        version=VERSION,
        info_plist={"LSApplicationCategoryType": "public.app-category.card-games"},
    )
