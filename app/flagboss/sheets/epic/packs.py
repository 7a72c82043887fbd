"""Everything that can be printed for an army or a battle. `records` are keyed by a machine's `Fit.id`."""

from collections.abc import Mapping

from flagboss.content.model.library import Content
from flagboss.errors import BadInput
from flagboss.rules.core.words import same_name
from flagboss.rules.epic.army import Army
from flagboss.rules.epic.battle.carry_over import carried_over
from flagboss.rules.epic.battle.state import Battle, Machine, opening_state, set_up
from flagboss.sheets.epic.army_cards import army_cards
from flagboss.sheets.epic.datacard import datacard
from flagboss.sheets.epic.fielded import as_fielded, as_it_stands
from flagboss.sheets.epic.reference import quick_reference
from flagboss.sheets.epic.repair_cards import held_cards, repair_cards
from flagboss.sheets.epic.roster import roster
from flagboss.sheets.epic.subject import ServiceRecord, Subject
from flagboss.sheets.layout.booklet import Booklet, Section

Records = Mapping[str, ServiceRecord]


def before_battle(content: Content, army: Army, records: Records | None = None) -> Battle:
    """The army before any battle, as side 0 against nobody, in the condition that its `records` give."""
    conditions = {
        who: condition
        for who, each in (records or {}).items()
        for name, condition in each.conditions
        if same_name(name) == same_name(army.name)
    }
    try:
        return opening_state(
            content, carried_over(content, set_up(content, army, Army()), lambda _: conditions)
        )
    except KeyError as error:
        # An army outlives the player's file that gave it a card.
        raise BadInput(
            f"{army.name or 'The army'}: it has {error}, which is no longer in your cards"
        ) from error


def machine_card(battle: Battle, who: str, live: bool, records: Records | None = None) -> Booklet:
    """Filled in as the machine took the field or, if `live`, as it stands."""
    subject = _subject(battle if live else _opening(battle), who, live, records)
    return Booklet(subject.title, (datacard(subject),))


def army_pack(content: Content, army: Army, records: Records | None = None) -> Booklet:
    parade = before_battle(content, army, records)
    sections = [roster(parade, 0, live=False)]
    if parade.pieces:
        sections.append(army_cards(parade.content, army))
        if held := held_cards(parade, 0):
            sections.append(repair_cards(held))
        sections += [
            datacard(_subject(parade, each.id, False, records), "Datacards") for each in parade.machines
        ]
        sections.append(quick_reference(parade.content, list(parade.pieces.values())))
    return Booklet(parade.setup.forces[0].name, tuple(sections))


def army_repair_cards(battle: Battle, army: int) -> Booklet:
    """The repair cards that one of a battle's armies has given out, to cut out."""
    return Booklet(f"{battle.army_name(army)} repair cards", (repair_cards(held_cards(battle, army)),))


def repair_deck(content: Content) -> Booklet:
    """One of each repair card, to cut out, shuffle and deal at the table."""
    return Booklet("Repair cards", (repair_cards([(card, "") for card in content.repairs.values()]),))


def battle_pack(battle: Battle, records: Records | None = None) -> Booklet:
    """Every roster and every datacard as they stand, to go on with on paper."""
    sections: list[Section] = []
    for army in battle.setup.by_side:
        name, pieces = battle.army_name(army), battle.pieces_of(army)
        sections.append(roster(battle, army, live=True, under=name))
        machines = (piece for piece in pieces if isinstance(piece, Machine))
        sections += [datacard(_subject(battle, each.id, True, records), name) for each in machines]
        sections += [quick_reference(battle.content, pieces, name)] if pieces else []
    return Booklet(f"{battle.side_name(0)} against {battle.side_name(1)}", tuple(sections))


def _opening(battle: Battle) -> Battle:
    return opening_state(battle.content, battle.setup)


def _subject(battle: Battle, who: str, live: bool, records: Records | None) -> Subject:
    machine = battle.machine(who)
    record = (records or {}).get(machine.spec.fit.id)
    if live:
        return as_it_stands(battle, machine, record)
    return as_fielded(battle, machine, record)
