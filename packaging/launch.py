"""Set Fleetdesk up from a checkout, then open it or test it.

python packaging/launch.py [ARGS...]        the window, or any fleetdesk command
python packaging/launch.py test [ARGS...]   the tests
"""

import ctypes
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

MANAGERS = (("apt-get", "install", "-y"), ("dnf", "install", "-y"), ("pacman", "-S", "--needed", "--noconfirm"))
# What Qt loads from the system on Linux, and the package that holds it under each of MANAGERS.
LIBRARIES = {
    "libEGL.so.1": ("libegl1", "libglvnd-egl", "libglvnd"),
    "libGL.so.1": ("libgl1", "libglvnd-glx", "libglvnd"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2", "glib2"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs", "dbus"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig", "fontconfig"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon", "libxkbcommon"),
}
X11_LIBRARIES = {
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"),
    "libX11-xcb.so.1": ("libx11-xcb1", "libX11-xcb", "libx11"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm", "xcb-util-wm"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb", "libxcb"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb", "libxcb"),
    "libxcb-sync.so.1": ("libxcb-sync1", "libxcb", "libxcb"),
    "libxcb-xfixes.so.0": ("libxcb-xfixes0", "libxcb", "libxcb"),
}
FONTS = ("fonts-dejavu-core", "dejavu-sans-fonts", "ttf-dejavu")


def has_display() -> bool:
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")))


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def install_system_packages() -> None:
    libraries = LIBRARIES | (X11_LIBRARIES if os.environ.get("DISPLAY") else {})
    missing = {library: packages for library, packages in libraries.items() if not loads(library)}
    if not any(Path("/usr/share/fonts").rglob("*.[ot]t[fc]")):
        missing["a font"] = FONTS
    if not missing:
        return
    need = f"Fleetdesk needs {', '.join(missing)}."
    column = next((n for n, manager in enumerate(MANAGERS) if shutil.which(manager[0])), None)
    if column is None:
        sys.exit(f"{need} Install them with your package manager, then run this again.")
    command = [*MANAGERS[column], *sorted({packages[column] for packages in missing.values()})]
    by_hand = f"{need} Run this, then try again:\n\n    sudo {' '.join(command)}"
    sudo = [] if os.geteuid() == 0 else ["sudo", "-n"]
    if sudo and not (shutil.which("sudo") and subprocess.run([*sudo, "true"], capture_output=True).returncode == 0):
        sys.exit(by_hand)
    print(need, "Installing.", flush=True)
    if command[0] == "apt-get":
        subprocess.run([*sudo, "apt-get", "update", "-qq"])
    if subprocess.run([*sudo, *command], env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"}).returncode:
        sys.exit(by_hand)


def install_fleetdesk(*, for_tests: bool) -> None:
    stamp = VENV / ("installed-for-tests" if for_tests else "installed")
    wanted = str(ROOT).encode() + (ROOT / "pyproject.toml").read_bytes()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Setting up .venv. This happens once.", flush=True)
    if subprocess.run([sys.executable, "-m", "venv", VENV]).returncode:
        sys.exit("Python could not make a virtual environment. On Debian or Ubuntu: sudo apt-get install python3-venv")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.run([*pip, "--editable", ".[test]" if for_tests else "."], cwd=ROOT).returncode:
        sys.exit("pip could not install Fleetdesk's libraries. Its message is above.")
    # pip compiles what it copies, but not a checkout. This makes the first launch as quick as the rest.
    subprocess.run([PYTHON, "-m", "compileall", "-q", ROOT / "fleetdesk"])
    stamp.write_bytes(wanted)


def fleetdesk(*arguments: str) -> int:
    return subprocess.run([PYTHON, "-m", "fleetdesk", *arguments]).returncode


def print_the_sample() -> int:
    print("There is no display for a window, so here is a week of the sample campaign, and its sheets.", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        sample = str(Path(folder, "sample.fleet"))
        return (
            fleetdesk("new", sample, "--sample")
            or fleetdesk("run", sample, "--weeks", "1")
            or fleetdesk("status", sample)
            or fleetdesk("print", sample, "-o", "sample-sheets.pdf")
        )


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Fleetdesk needs Python 3.11 or later.")
    testing = arguments[:1] == ["test"]
    if sys.platform == "linux":
        install_system_packages()
    install_fleetdesk(for_tests=testing)
    if testing:
        return subprocess.run([PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT).returncode
    return fleetdesk(*arguments) if arguments or has_display() else print_the_sample()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
