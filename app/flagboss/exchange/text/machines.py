"""A war machine's weapons and cars, and the members of a Big Mob."""

from flagboss.content.model.cards import ArmyCard
from flagboss.content.model.datacards import Datacard
from flagboss.exchange.assembly import Draft, Part, within_model_limit
from flagboss.exchange.names import key
from flagboss.exchange.report import Answer
from flagboss.exchange.text.card_line import CardLine, counted, pieces, take_apart
from flagboss.exchange.text.lines import Line
from flagboss.exchange.text.prices import without_prices
from flagboss.exchange.text.state import ListState
from flagboss.rules.epic.army import bought_as_machine, new_fit
from flagboss.rules.epic.army.custom import MOST_WEAPONS

NO_MOUNT = "no mount"
NO_TRAIN = "no train"
MOST_UNKNOWN = 10
"""Parts of one line that are asked about at once."""


def is_machine(card: ArmyCard | None) -> bool:
    return bool(card and bought_as_machine(card))


def datacard_of(state: ListState, draft: Draft | None) -> Datacard | None:
    """Of the machine that the card's weapons or cars go on."""
    if draft and draft.machines:
        return state.content.datacards.get(draft.machines[-1].datacard)
    if draft and draft.card.cars:
        return next((each for each in state.content.datacards.values() if each.cars), None)
    return None


def part_in(state: ListState, line: Line, datacard: Datacard, piece: str) -> str | None:
    """The id of the weapon or car that a piece of a line names."""
    name = _part_words(line, datacard, piece)[0]
    return state.names.loose_part(datacard, name)


def continues_machine(state: ListState, line: Line, parsed: CardLine) -> bool:
    """True for a line of weapons or cars, which forum lists often put below their machine."""
    datacard, items = datacard_of(state, state.last), pieces(without_prices(line.text))
    if not state.last or not state.last.machines or not datacard or parsed.names or not items:
        return False
    if parsed.card:
        # "Berserkers" is the detachment under a train whose cars are listed, and so is its full name.
        name = _part_words(line, datacard, items[0])[0]
        deeper = len(line.margin) > state.last_margin
        open_ended = not state.last.parts_on_its_line and not parsed.rest_is_parts
        return open_ended and bool(
            state.names.part(datacard, name) or (deeper and part_in(state, line, datacard, items[0]))
        )
    return any(part_in(state, line, datacard, piece) for piece in items[:MOST_WEAPONS])


def add_members(state: ListState, line: Line, draft: Draft, member: CardLine) -> None:
    """Adds Gargants to a Big Mob, or the machine to a company's card."""
    datacard = _member_datacard(state, draft.card, member)
    if not datacard:
        usual = " or ".join(state.content.datacards[each].name for each in draft.card.machines)
        raise line.mistake(f"{line.shown(member.what)} is not a war machine; expected {usual}")
    state.army.count_models(member.count or 1, line.where)
    fit = new_fit(state.content, datacard.id)
    draft.machines.append(fit.model_copy(update={"name": " ".join(member.names), "boss": member.boss}))
    draft.parts, draft.parts_on_its_line = None, bool(member.rest)
    times = f"{member.count} × " if member.count and member.count > 1 else ""
    state.means(f"{times}{datacard.name} of the {draft.card.name}")
    add_parts(state, line, draft, member.rest, member.rest_is_parts)
    draft.machines += [draft.machines[-1]] * ((member.count or 1) - 1)


def _member_datacard(state: ListState, card: ArmyCard, member: CardLine) -> Datacard | None:
    """One of the card's own machines by its name, or else the machine of the card that the line names."""
    own = [state.content.datacards[each] for each in card.machines]
    names = {key(member.what), key(member.card.name) if member.card else ""}
    if named := next((each for each in own if key(each.name) in names), None):
        return named
    return (
        state.content.datacards[member.card.machines[0]] if member.card and is_machine(member.card) else None
    )


def add_listed_members(state: ListState, line: Line, draft: Draft, items: list[str]) -> None:
    """The Gargants on a Big Mob's own line."""
    for piece in items:
        member = take_apart(line, piece, state.names)
        if member.card or state.names.near_cards(member.what):
            add_members(state, line, draft, member)
        else:
            add_parts(state, line, draft, [piece], all_are_parts=False)


def add_parts(
    state: ListState, line: Line, draft: Draft, items: list[str], all_are_parts: bool = True
) -> None:
    """Fits what the items name. Without `all_are_parts`, one that is like no part is a remark."""
    datacard = datacard_of(state, draft)
    if not datacard or state.custom:
        if items and all_are_parts:
            raise line.mistake(
                f"{draft.card.name} has no weapons or cars to list, but {line.shown(items[0])} follows"
            )
        skip_remarks(state, line, items)
        return
    parts = _listed(state, line, datacard, items, all_are_parts and not state.export)
    if not parts and [each.lower() for each in items] != ["none"]:
        return
    if not parts:
        state.adds("Nothing fitted")
    if not draft.machines:
        draft.cars += [car for car, _ in parts]
        return
    _check_length(line, datacard, len(draft.parts or ()) + len(parts))
    draft.parts = [*(draft.parts or ()), *parts]
    state.army.refit(draft, draft.parts)


def skip_remarks(state: ListState, line: Line, remarks: list[str]) -> None:
    if remarks:
        state.note(f"{line.shown(', '.join(remarks))} is skipped as a remark")


def _listed(
    state: ListState, line: Line, datacard: Datacard, items: list[str], all_are_parts: bool
) -> list[Part]:
    parts: list[Part] = []
    names, unknown = [], []
    for place, piece in enumerate(items):
        name, count, bracket = _part_words(line, datacard, piece)
        if part := state.names.loose_part(datacard, name):
            ours = state.names.part_name(datacard, part)
            if not state.names.part(datacard, name):
                state.note(f"{line.shown(name)} is taken for {ours}")
            parts += [(part, _mount(state, line, datacard, bracket))] * count
            names.append(f"{count} × {ours}" if count > 1 else ours)
            _check_length(line, datacard, len(parts))
        elif name.lower() != "none":
            unknown.append(place)
    if names:
        state.adds(", ".join(names))
    asked = [
        place
        for place in unknown[:MOST_UNKNOWN]
        if _ask_about(state, line, datacard, items[place], all_are_parts)
    ]
    skip_remarks(state, line, [items[place] for place in unknown if place not in asked])
    return parts


def _part_words(line: Line, datacard: Datacard, piece: str) -> tuple[str, int, str]:
    """A part's name, how many of it there are, and what its brackets hold."""
    name, count = counted(line, piece)
    name, _, bracket = name.partition("(")
    before, colon, after = name.partition(":")
    if colon and key(before) in {key(mount.name) for mount in datacard.mounts}:
        name, bracket = after, before
    return name.strip().removeprefix(f"{datacard.name} "), count or 1, bracket.rstrip(")")


def _mount(state: ListState, line: Line, datacard: Datacard, bracket: str) -> str | None:
    """The mount that a weapon's brackets ask for: "" for any, None for none."""
    mounts: dict[str, str | None] = {key(mount.name): mount.id for mount in datacard.mounts}
    mounts |= {"": "", key(NO_MOUNT): None}
    if key(bracket) not in mounts:
        state.note(f"a {datacard.name} has no mount called {line.shown(bracket)}, so that is skipped")
    return mounts.get(key(bracket), "")


def _ask_about(state: ListState, line: Line, datacard: Datacard, piece: str, is_part: bool) -> bool:
    """Asks which weapon or car was meant. False if the piece is better taken for a remark."""
    name = _part_words(line, datacard, piece)[0]
    near = state.names.near_parts(datacard, name)
    if not (near or is_part) or not (datacard.mounts or datacard.cars) or state.export:
        return False
    written = piece if piece in line.text else name
    if not written or written not in line.text:
        return False
    before, _, after = line.text.rpartition(written)

    def with_instead(words: str) -> str:
        return line.margin + line.written(before + words + after)

    state.ask(
        f"no {'car' if datacard.cars else 'weapon'} is called {line.shown(name)}",
        *(Answer(each, with_instead(written.replace(name, each))) for each in near),
        Answer("Leave it off", with_instead("")),
        advice=f"the nearest is {near[0]}" if near else "",
    )
    return True


def _check_length(line: Line, datacard: Datacard, parts: int) -> None:
    within_model_limit(parts, line.where)
    if parts > MOST_WEAPONS and not datacard.cars:
        raise line.mistake(f"past the limit of {MOST_WEAPONS} weapons a machine")
