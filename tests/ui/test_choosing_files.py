from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from fleetdesk.ui.campaign.files import choose_files


def test_a_chosen_file_is_taken_only_once_its_dialog_has_finished_closing(referee, tmp_path):
    """Work that shows progress deletes the closed dialog, which crashes Qt if the dialog is still calling."""
    steps = []

    def take(paths):
        steps.append(paths)
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    choose_files(referee.window, "Export", "Text (*.csv)", take, save_as="ledger.csv")
    referee.dialog.selectFile(str(tmp_path / "out.csv"))
    referee.dialog.accept()
    steps.append("closed")
    referee.settle()
    assert steps == ["closed", [tmp_path / "out.csv"]]
