# A self-contained application, for referees without Python. Build it with packaging/freeze.py.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

here = Path(SPECPATH)
icon = str(here.parent / "build" / ("fleetdesk.icns" if sys.platform == "darwin" else "fleetdesk.ico"))
analysis = Analysis(
    [str(here / "start.py")],
    # Rule systems and their commands are found by folder, which PyInstaller cannot see.
    hiddenimports=collect_submodules("fleetdesk"),
    datas=collect_data_files("fleetdesk"),
    excludes=["tkinter", "PySide6.QtNetwork", "PySide6.QtQml", "PySide6.QtQuick"],
)
program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name="fleetdesk",
    console=sys.platform == "linux",
    icon=None if sys.platform == "linux" else icon,
    argv_emulation=sys.platform == "darwin",
)
folder = COLLECT(program, analysis.binaries, analysis.datas, name="fleetdesk")
if sys.platform == "darwin":
    campaign = {"CFBundleTypeName": "Fleetdesk campaign", "CFBundleTypeExtensions": ["fleet"], "CFBundleTypeRole": "Editor"}
    BUNDLE(folder, name="Fleetdesk.app", icon=icon, info_plist={"CFBundleDocumentTypes": [campaign]})
