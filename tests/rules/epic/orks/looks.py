"""What a player would see of a unit."""

from flagboss.rules.epic.turn.checklist import offers
from flagboss.rules.epic.turn.orders import known_order


def chips(table, name):
    return [mark.text for mark in table[name].marks if mark.text and not mark.waiting]


def buttons(table, name):
    return {job.title: job.hint for job in offers(table.battle, table[name])}


def order(table, name):
    return known_order(table.battle, table[name])


def left(table, name):
    return len(table[name].standing)


def new_turn(table):
    table.go_to("end")
    table.skip_all()
    table.next_turn()
    table.skip_all()
