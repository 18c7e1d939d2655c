def test_the_list_gives_an_arrival_in_the_new_calendar(referee):
    referee.select("Survey party")
    referee.do("travel")
    row = referee.window.group_id
    referee.menu("edit_campaign")
    referee.fill(calendar="Ordinary")
    referee.confirm()
    due = referee.world.campaign.date(referee.world.groups[row].arrives)
    assert due.count("-") == 2
    assert referee.window.fleet.rows[row].whereabouts.endswith(f"due {due}")
