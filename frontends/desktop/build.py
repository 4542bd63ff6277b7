"""Build the program that needs no Python, for the system that this runs on. The results are in dist/.

It needs only Python: the tools are installed in an environment of their own, under build/.
"""

import argparse
import os
import platform
import shutil
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
WORK = ROOT / "build" / f"desktop-{sys.platform}"
DIST = ROOT / "dist"
VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]


def run(*command: str | Path) -> None:
    if status := subprocess.run(command, check=False).returncode:
        sys.exit(f"The build stopped, because this ended with status {status}: {' '.join(map(str, command))}")


def freeze() -> None:
    """Fill dist/fortyfold, and on macOS dist/Fortyfold.app too."""
    python = WORK / "venv" / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    if not python.exists():
        venv.create(WORK / "venv", with_pip=True, symlinks=sys.platform != "win32")
    # Kivy is named again because its marker leaves it out of an x64 Python on an Arm PC.
    run(python, "-m", "pip", "install", "--quiet", "--only-binary=kivy", ROOT, "kivy<3", "pyinstaller>=6.10")
    options = "--noconfirm", "--log-level=WARN", f"--workpath={WORK}", f"--distpath={DIST}"
    run(python, "-m", "PyInstaller", *options, HERE / "fortyfold.spec")


def archive() -> Path:
    """Pack the program in the way that is usual on this system, and return the file."""
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
    processor = "x64" if sys.platform == "win32" else platform.machine()  # Kivy has no other for Windows
    name = DIST / f"fortyfold-{VERSION}-{system}-{processor}"
    if sys.platform == "darwin":  # zipfile would lose the bundle's links
        run("ditto", "-c", "-k", "--keepParent", DIST / "Fortyfold.app", f"{name}.zip")
        return Path(f"{name}.zip")
    kind = "zip" if sys.platform == "win32" else "gztar"
    return Path(shutil.make_archive(str(name), kind, DIST, "fortyfold"))


def find_nsis() -> str | None:
    usual_folder = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")  # its installer sets no PATH
    return shutil.which("makensis") or shutil.which("makensis", path=usual_folder)


def installer(makensis: str) -> Path:
    """Wrap the Windows program in dist/fortyfold in an installer, and return the file."""
    file = DIST / f"fortyfold-{VERSION}-windows-x64-setup.exe"
    values = {"VERSION": VERSION, "PROGRAM": DIST / "fortyfold", "OUTPUT": file}
    defines = (f"-D{name}={value}" for name, value in values.items())
    # Unless told, makensis on Windows reads the script's German and French in the system's code page.
    run(makensis, "-V2", "-INPUTCHARSET", "UTF8", *defines, HERE / "installer.nsi")
    return file


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--installer", action="store_true", help="only wrap a finished Windows build")
    only_installer = parser.parse_args().installer
    if not only_installer:
        freeze()
        print("Built", archive())
    if only_installer or sys.platform == "win32":
        if makensis := find_nsis():
            print("Built", installer(makensis))
        else:
            print("No installer was built: install NSIS, then run this again with --installer.")
            sys.exit(1 if only_installer else 0)


if __name__ == "__main__":
    main()
