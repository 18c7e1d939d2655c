def test_an_empty_campaign_offers_ways_to_begin_until_it_has_a_vehicle(open_on, desk):
    referee = open_on(desk)
    assert not referee.window.tabs.isVisible()
    referee.press("Add by hand")
    referee.fill(name="Mule", tech_level=7, price=9000, maintenance_hours=4)
    referee.confirm()
    assert referee.window.tabs.isVisible()
    assert referee.window.tabs.condition.name.text() == "Mule"
    referee.press("undo")
    referee.press("Open a fresh sample")
    assert referee.window.tabs.isVisible()
    assert "Paper Lantern" in referee.listed()
