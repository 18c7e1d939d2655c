from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from fleetdesk.controller import campaigns, vehicles
from fleetdesk.controller.desk import Desk
from fleetdesk.ui.printing.player_view import PlayerView
from tests.sheets.test_secrets import PLAIN, play
from tests.support import add, run, snapshot
from tests.ui.driving import texts


def open_view(referee):
    referee.press("player_view")
    return referee.window.findChild(PlayerView)


def test_it_follows_the_game_and_undo(referee):
    board = open_view(referee).board
    assert (board.name.text(), board.date.text()[:8]) == ("Paper Lantern", "116-1201")
    assert "Wear" in [gauge.label for gauge in board.gauges.gauges]
    before = board.log.toPlainText()
    run(referee.desk)
    assert board.date.text().startswith("123-1201")
    assert board.log.toPlainText() != before
    referee.press("undo")
    assert board.log.toPlainText() == before


def test_the_players_choose_a_vehicle_and_can_change_nothing(referee):
    view, before = open_view(referee), snapshot(referee.desk)
    QTest.qWaitForWindowActive(view)
    referee.key(Qt.Key.Key_Down)
    assert view.board.name.text() == "Moth"
    for key in (Qt.Key.Key_F5, Qt.Key.Key_Delete, Qt.Key.Key_Return):
        referee.key(key)
    referee.key(Qt.Key.Key_P, Qt.KeyboardModifier.ControlModifier)
    assert (snapshot(referee.desk), referee.dialog) == (before, None)
    referee.select("Dray 1")
    assert view.board.name.text() == "Moth"


def test_hiding_takes_effect_at_once(referee):
    board, ship = open_view(referee).board, referee.vehicle("Paper Lantern").id
    vehicles.edit_vehicles(referee.desk, [ship], {"masked": True})
    assert "Wear" not in [gauge.label for gauge in board.gauges.gauges]
    vehicles.edit_vehicles(referee.desk, [ship], {"hidden": True})
    assert board.name.text() == "Moth"
    assert "Paper Lantern" not in board.log.toPlainText() + str(texts(board.fleet))


def test_secrets_change_no_pixel(open_on, tmp_path):
    def picture(name, many):
        secrets = dict.fromkeys(("breakdowns", "stowaways", "pirates", "secret_throws", "pending"), many)
        secrets |= {"wear": 3 + many, "by_component": bool(many), "notes": "Bomb" * many, "misjump": bool(many)}
        secrets["contraband"] = "unloaded" if many else "none"
        campaigns.create(tmp_path / name, name="Game", seed=1)
        desk = Desk(tmp_path / name)
        play(desk, PLAIN | secrets)
        view = open_view(open_on(desk))
        QTest.qWaitForWindowActive(view)
        return view.board.log.toPlainText(), view.grab().toImage()

    assert picture("plain.fleet", 0) == picture("secret.fleet", 2)


def test_names_stay_text_and_an_empty_campaign_says_so(open_on, desk):
    board = open_view(open_on(desk)).board
    assert board.name.text() == "Nothing to show yet"
    add(desk, name="<b>Ace</b> & Co")
    assert "<b>Ace</b> & Co Joins" in board.log.toPlainText()


def test_it_grows_with_the_screen_and_there_is_only_one(referee):
    view = open_view(referee)
    QTest.qWaitForWindowActive(view)
    referee.key(Qt.Key.Key_Down)
    small = view.board.name.font().pointSizeF()
    view.resize(1920, 1080)
    referee.settle()
    assert (view.board.name.font().pointSizeF(), view.board.name.text()) == (small * 1.5, "Moth")
    referee.key(Qt.Key.Key_F11)
    assert view.isFullScreen()
    referee.key(Qt.Key.Key_Escape)
    assert not view.isFullScreen()
    view.close()
    assert open_view(referee) is view
