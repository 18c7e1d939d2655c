from fleetdesk.controller import groups, vehicles
from fleetdesk.rules.wear.state import condition_of, system_of
from tests import support


class Garage:
    """A group at a class A port, with every tool and one worker whose asset is 12 in everything."""

    def __init__(self, desk):
        self.desk = desk
        self.group = support.add_group(desk, debt_allowed=True)
        skills = dict.fromkeys(("mechanic", "engineering", "electronics", "machinist", "pilot"), 3)
        self.kesh = support.add_crew(desk, self.group, strength=9, agility=9, education=9, **skills)

    @property
    def world(self):
        return self.desk.world

    @property
    def purse(self):
        return self.world.purse(self.group)

    def add(self, card=support.TRUCK, *, wear=5, values=None, **card_values):
        key = support.add(self.desk, card, self.group, wear=wear, **card_values)
        self.edit(key, **values or {})
        return key

    def edit(self, key, **values):
        vehicles.edit_vehicles(self.desk, [key], values)

    def edit_group(self, **values):
        groups.edit_group(self.desk, self.group, values)

    def edit_place(self, **values):
        groups.edit_place(self.desk, self.world.groups[self.group].place, values)

    def condition(self, key):
        return condition_of(self.world, self.world.vehicles[key])

    def system(self, key, code):
        return system_of(self.world, self.world.vehicles[key], code, keep=False)

    def rolls(self, throw):
        return [roll for entry in support.log(self.desk) for roll in entry.rolls if roll.throw == throw]

    def kinds(self, *kinds):
        return [entry.event.KIND for entry in support.log(self.desk, *kinds)]

    def jobs(self):
        return list(self.world.jobs.values())
