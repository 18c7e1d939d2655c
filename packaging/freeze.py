"""Build the self-contained application in dist/fleetdesk, for the system that this runs on.

python packaging/freeze.py
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
ICON = ROOT / "resources" / "icons" / "fleetdesk.svg"
DRAW_ICON = (
    "import sys; from PySide6.QtGui import *; a = QGuiApplication([]); QIcon(sys.argv[1]).pixmap(256).save(sys.argv[2])"
)


def main() -> None:
    # An environment of its own, with Fleetdesk installed as users get it, so that nothing else is swept in.
    environment = ROOT / "build" / "frozen-venv"
    python = str(environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
    subprocess.run([sys.executable, "-m", "venv", "--clear", environment], check=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", f"{ROOT}[frozen]"], check=True)
    if sys.platform != "linux":
        icon = ROOT / "build" / ("fleetdesk.icns" if sys.platform == "darwin" else "fleetdesk.ico")
        subprocess.run([python, "-c", DRAW_ICON, ICON, icon], check=True)
    places = ["--distpath", str(ROOT / "dist"), "--workpath", str(ROOT / "build" / "frozen")]
    subprocess.run([python, "-m", "PyInstaller", "--noconfirm", *places, "fleetdesk.spec"], cwd=HERE, check=True)
    if sys.platform == "linux":
        shutil.copytree(HERE / "linux", ROOT / "dist" / "fleetdesk", dirs_exist_ok=True)
        shutil.copy(ICON, ROOT / "dist" / "fleetdesk")
    print(f"Built in {ROOT / 'dist'}")


if __name__ == "__main__":
    main()
