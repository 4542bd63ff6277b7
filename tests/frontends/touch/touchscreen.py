"""An X server with a multi-touch screen and no hardware, from Xorg's `dummy` and `inputtest` drivers.

A program on it gets real XInput 2 touches, through SDL and Kivy as on a Linux tablet.
"""

import os
import shutil
import socket
import struct
import subprocess
import time
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path

WIDTH, HEIGHT = 1440, 1080  # so large that every window of the tests opens at its full size
PATIENCE = 60  # seconds; only a failing test waits that long
XORG = Path("/usr/lib/xorg/Xorg")
PACKAGES = {
    "xserver-xorg-core": Path("/usr/lib/xorg/modules/input/inputtest_drv.so"),
    "xserver-xorg-video-dummy": Path("/usr/lib/xorg/modules/drivers/dummy_drv.so"),
    "openbox": Path(shutil.which("openbox") or "/usr/bin/openbox"),
    "xdotool": Path(shutil.which("xdotool") or "/usr/bin/xdotool"),
}

# The driver's protocol is in Xorg's xf86-input-inputtest-protocol.h.
_HELLO, _WAIT, _TOUCH = 0, 1, 6
_TOUCH_TYPES = {"down": 18, "move": 19, "up": 20}
_AXIS_RANGE, _AXES = 65536, 64

_SECTIONS = {
    "ServerFlags": ['Option "AutoAddDevices" "off"', 'Option "AutoAddGPU" "off"', 'Option "BlankTime" "0"'],
    "Device": ['Identifier "video"', 'Driver "dummy"', "VideoRam 32768"],
    "Monitor": [
        'Identifier "glass"',
        "HorizSync 5-500",
        "VertRefresh 5-500",
        f'Modeline "whole" 100 {WIDTH} 1460 1480 1500 {HEIGHT} 1090 1100 1110',
    ],
    "Screen": [
        'Identifier "tablet"',
        'Device "video"',
        'Monitor "glass"',
        "DefaultDepth 24",
        f'SubSection "Display"\nModes "whole"\nVirtual {WIDTH} {HEIGHT}\nEndSubSection',
    ],
    "InputDevice": [
        'Identifier "digitizer"',
        'Driver "inputtest"',
        'Option "DeviceType" "Touch"',
        'Option "TouchCount" "10"',
        'Option "SocketPath" "{socket}"',
    ],
    "ServerLayout": ['Identifier "all"', 'Screen "tablet"', 'InputDevice "digitizer"'],
}
_WINDOW_RULES = """<openbox_config xmlns="http://openbox.org/3.4/rc">
  <applications><application class="*"><decor>no</decor></application></applications>
</openbox_config>"""


def missing_packages():
    return [name for name, file in PACKAGES.items() if not file.exists()]


def wait_for(condition, what):
    """Return the first true answer of `condition`."""
    deadline = time.monotonic() + PATIENCE
    while not (answer := condition()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.01)
    return answer


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(10)
            except subprocess.TimeoutExpired:
                process.kill()


class Touchscreen:
    """Takes events such as ("down", "thumb", (20, 600)), in pixels from the top left."""

    def __init__(self, connection, display):
        self.display = display
        self.presses_and_releases = 0
        self._connection = connection
        self._numbers = count(1)
        self._down = {}  # each finger's number and place

    @property
    def fingers(self):
        return list(self._down)

    def send(self, *events):
        """Send events in one piece, so that no busy machine can turn a tap into a long press."""
        if not events:  # the driver would never answer
            return
        self._connection.sendall(b"".join(self._touch(*event) for event in events) + _message(_WAIT))
        assert self._connection.recv(8, socket.MSG_WAITALL), "the X server has gone"

    def mouse(self, *commands):
        """Run commands of xdotool, which moves the server's own mouse."""
        words = " ".join(commands).split()
        subprocess.run(["xdotool", *words], env=os.environ | {"DISPLAY": self.display}, check=True)
        self.presses_and_releases += words.count("mousedown") + words.count("mouseup")

    def _touch(self, kind, finger, point=None):
        number, last_point = (next(self._numbers), point) if kind == "down" else self._down.pop(finger)
        x, y = point = point or last_point
        if kind != "up":
            self._down[finger] = number, point
        self.presses_and_releases += kind != "move"
        axes = [x / WIDTH * _AXIS_RANGE, y / HEIGHT * _AXIS_RANGE] + [0] * (2 * _AXES - 2)
        mask = 0b11  # of the axes that are given
        return _message(
            _TOUCH, struct.pack(f"=III12s{2 * _AXES}d", number, _TOUCH_TYPES[kind], 0, bytes([mask]), *axes)
        )


def _message(kind, body=b""):
    return struct.pack("=II", len(body) + 8, kind) + body


@contextmanager
def touchscreen(folder):
    """Run the server and a window manager on a free display, with their files in `folder`."""
    sections = (
        f'Section "{name}"\n' + "\n".join(lines) + "\nEndSection\n" for name, lines in _SECTIONS.items()
    )
    (folder / "xorg.conf").write_text("".join(sections).format(socket=folder / "socket"))
    (folder / "openbox.xml").write_text(_WINDOW_RULES)
    with ExitStack() as stack:
        log = stack.enter_context((folder / "output.log").open("w"))
        # Without a system bus, the server leaves the seat of a real desktop alone.
        env = os.environ | {
            "DBUS_SYSTEM_BUS_ADDRESS": "unix:path=/nonexistent",
            "XDG_CACHE_HOME": str(folder),
        }
        command = [
            XORG,
            "-config",
            folder / "xorg.conf",
            "-configdir",
            folder,
            "-logfile",
            folder / "xorg.log",
        ]
        command += ["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-novtswitch", "-sharevts"]
        server = stack.enter_context(running(command, env=env, stdout=subprocess.PIPE, stderr=log))
        connection = stack.enter_context(socket.socket(socket.AF_UNIX))
        connection.settimeout(PATIENCE)

        def connects():
            assert server.poll() is None, (folder / "output.log").read_text()
            return connection.connect_ex(str(folder / "socket")) == 0

        wait_for(connects, "the touch device")
        connection.sendall(_message(_HELLO, struct.pack("=HH", 1, 1)))
        connection.recv(12, socket.MSG_WAITALL)
        display = f":{int(server.stdout.readline())}"

        command = [
            "openbox",
            "--config-file",
            folder / "openbox.xml",
            "--startup",
            f"touch {folder / 'managed'}",
        ]
        stack.enter_context(running(command, env=env | {"DISPLAY": display}, stdout=log, stderr=log))
        wait_for((folder / "managed").exists, "the window manager")
        yield Touchscreen(connection, display)
