"""The searchable list of cards to add."""

from collections import Counter
from collections.abc import Callable
from functools import cache, partial

from flagboss.content.model.cards import ArmyCard
from flagboss.content.model.figures import SOURCE_KEY
from flagboss.content.model.library import Content
from flagboss.content.model.races import NO_RACE
from flagboss.exchange.names import key
from flagboss.memo import memoised
from flagboss.rules.core.words import listed, many
from flagboss.rules.epic.army import Group, Pick, pick_name, races_in
from flagboss.rules.epic.army.allowance import Allowance, may_take, slots_of
from flagboss.rules.epic.army.choices import as_chosen
from flagboss.rules.epic.army.custom import Build, Custom, is_quick_card, made_card
from flagboss.ui.armies.captions import DOT, card_models, price
from flagboss.ui.armies.custom_form import BUILDS, CustomScreen
from flagboss.ui.armies.draft import Draft
from flagboss.ui.armies.other_armies import OtherArmiesScreen
from flagboss.ui.armies.own_cards import add_to_own_cards, edit_in_full, with_carried_cards
from flagboss.ui.window.shell import Shell
from flagboss.views.nodes import Button, Column, Field, Flow, Grid, Grow, Node, Row, Text, choices, section

LEADS, SUPPORT, SPECIAL, OWN, RACES = "leads", "support", "special", "own", "races"
FEW_RACES = 2
"""So many fit beside the search box. More are behind one button."""


def _races_with_cards(content: Content) -> dict[str, str]:
    """Their names, by id. Cards from the quick form are listed apart, and do not count."""
    having = {card.race for card in content.cards.values() if card.listed and not is_quick_card(card.id)}
    return {race.id: race.name for race in content.races.values() if race.id in having - {NO_RACE}}


def _cards(
    content: Content, listing: str, race_id: str, search: str, lead: ArmyCard | None
) -> list[ArmyCard]:
    race, races = content.race(race_id), _races_with_cards(content)
    own_names = {card.name for card in content.cards.values() if card.race == race.id}

    def wanted(card: ArmyCard) -> bool:
        if not listing:
            text = key(" ".join((card.name, *card.aliases, card_models(content, card))))
            return all(key(word) in text for word in search.split())
        if is_quick_card(card.id) or card.race not in races:
            return listing == OWN
        tab = LEADS if card.leads else SUPPORT if card.kind == "support" else SPECIAL
        borrowed = race.takes(card.race) and not card.leads and card.name not in own_names
        return tab == listing and (card.race == race.id or borrowed)

    # The order ignores how full the clan is, so that no row moves from under a finger.
    def order(card: ArmyCard) -> tuple[bool, bool, bool, bool, str]:
        barred = bool(lead and not card.leads and not may_take(content, lead, card))
        usual = bool(card.machines and not card.leads) or any(entry.joins for entry in card.formations)
        # Catalogues write "Chapter - Card", and those would bury the cards that any army may take.
        of_a_faction = " - " in card.name
        return barred, card.race != race_id, not usual, of_a_faction, card.name.casefold()

    return sorted((card for card in content.cards.values() if card.listed and wanted(card)), key=order)


class Catalogue:
    """A row or list that has not changed is shown again as it is, already laid out."""

    def __init__(self, shell: Shell, draft: Draft, add: Callable[[str | Custom], None]) -> None:
        self.shell, self.draft, self.add = shell, draft, add
        self.search, self.tab = "", LEADS
        self._take_up(shell.content)
        picked = Counter(draft.content.cards[pick.card].race for pick in draft.army.picks())
        self.race = max(self.races, key=picked.__getitem__)
        self.group: int | None = None
        """The clan or company that new cards join."""

    def read_own_cards(self) -> None:
        if (content := with_carried_cards(self.shell.store, self.shell.content)) is not self.content:
            self._take_up(content)
            if self.race not in self.races:
                self.race = next(iter(self.races))
        self.draft.use(self.shell.content)

    def _take_up(self, content: Content) -> None:
        self.content: Content = content
        self.races = _races_with_cards(content)
        self._cards = memoised(partial(_cards, content))
        self._slots = cache(lambda card_id: slots_of(content, Pick(card=card_id)))
        self._row, self._list = memoised(self._new_row), memoised(self._new_list)

    def aim_at(self, group: int) -> None:
        self.group, self.search = group, ""
        lead = self.draft.army.groups[group].lead
        race = self.draft.content.cards[lead.card].race if lead else self.race
        if race not in self.races:
            self.tab = OWN
        elif lead:
            self.race, self.tab = race, self.tab if self.tab in (SUPPORT, SPECIAL) else SUPPORT

    def show(self, tab: str) -> None:
        self.tab, self.search = tab, ""

    @property
    def listing(self) -> str:
        """The tab that is showing; none during a search."""
        return "" if self.search.strip() else self.tab

    def head(self) -> Node:
        """Stays in view while the list scrolls."""
        tabs = {
            LEADS: self.content.race(self.race).companies.capitalize(),
            SUPPORT: "Support",
            SPECIAL: "Special",
            OWN: "Your own",
        }
        search = Field(self.search, name="Search the cards", placeholder="Search", on_change=self._find)
        kinds = Flow(choices(tabs, self.listing, self.show), gap=4)
        if len(self.races) <= FEW_RACES:
            races = choices(self.races, self.race, self._choose_race)
            return Grid(Row(Grow(search), races, gap=4), kinds, least=370, most=2)
        race = self.content.race(self.race)
        picker = Button(
            race.name,
            name=f"Race: {race.name}",
            icon="flag",
            tone=race.colour,
            lines=1,
            on=self.tab == RACES,
            on_tap=partial(self.show, LEADS if self.tab == RACES else RACES),
        )
        return Grid(Row(Grow(search), picker, gap=4), kinds, least=370, most=2)

    def node(self) -> Node:
        group, listing = self._target(), self.listing
        if listing == RACES:
            races = Grid(map(self._race_row, self.races), least=220, gap=6)
            return Column(section("Whose cards?", races), self._more_races())
        room = Allowance.of(self.draft.content, group)
        joining = pick_name(self.draft.content, group.lead) if group.lead and listing != LEADS else ""
        lead = room.lead if room else None
        cards = self._cards(listing, self.race, self.search, lead)
        return self._list(listing, joining, [(each.id, self._refusal(each, room)) for each in cards])

    def _new_list(self, listing: str, joining: str, cards: list[tuple[str, str]]) -> Node:
        """`cards` holds each one's id, and why it should not be added."""
        rows = [self._row(card_id, refusal) for card_id, refusal in cards]
        return Column(
            listing == OWN and self._forms(),
            section(
                f"Tap to add to {joining}" if joining else "Tap to add", rows and Grid(rows, least=340, gap=6)
            ),
            not rows and Text(self._nothing(not listing), tone="quiet"),
            listing == LEADS and not rows and self._more_races(),
            Text(SOURCE_KEY, "tiny", "quiet"),
        )

    def _more_races(self) -> Node:
        def show() -> None:
            self.shell.push(OtherArmiesScreen(self.shell))

        return Flow(Button("Get more races", icon="flag", flat=True, on_tap=show))

    def _race_row(self, race_id: str) -> Node:
        race = self.content.race(race_id)
        cards = sum(card.race == race_id and card.listed for card in self.content.cards.values())
        enemies = (self.content.race(each) for each in sorted(races_in(self.content, self.draft.army)))
        barred = [each.name for each in enemies if not each.allies_with(race)]
        return Button(
            race.name,
            sub=f"Never fight beside {listed(barred)}" if barred else many(cards, "card"),
            icon="warning" if barred else "flag",
            tone=race.colour,
            left=True,
            on=race_id == self.race,
            on_tap=partial(self._choose_race, race_id),
        )

    def _target(self) -> Group:
        groups = self.draft.army.groups
        return groups[self.group] if self.group is not None and self.group < len(groups) else Group()

    def _nothing(self, searching: bool) -> str:
        if searching:
            return "No card has that in its name or among its models."
        return "Make a formation, machine or Titan for any army. It is kept with your own cards."

    def _find(self, text: str) -> None:
        self.search = text

    def _choose_race(self, race: str) -> None:
        self.race = race
        self.show(LEADS)

    def _refusal(self, card: ArmyCard, room: Allowance | None) -> str:
        if card.leads:
            taken = card.clan and any(pick.card == card.id for pick in self.draft.army.picks())
            return "already in the army" if taken else ""
        return room.refusal(card, self._slots(card.id)) if room else ""

    def _new_row(self, card_id: str, refusal: str) -> Node:
        content, card = self.content, self.content.cards[card_id]
        about = (refusal, card_models(content, card), card.mekboy and "Mekboy card")
        button = Button(
            card.name,
            name=f"Add {card.name}",
            sub=DOT.join(part for part in about if part),
            tail="" if card.is_mob else price(card, as_chosen(card, ()).points),
            left=True,
            icon="warning" if refusal else "plus",
            tone="quiet" if refusal else content.race(card.race).colour,
            flat=bool(refusal),
            on_tap=partial(self.add, card.id),
        )
        if card.source != "player":
            return button
        change = Button(
            icon="pencil",
            name=f"Edit {card.name}",
            flat=True,
            on_tap=partial(edit_in_full, self.shell, content, card.id),
        )
        return Row(Grow(button), change, gap=0)

    def _forms(self) -> Node:
        buttons = (
            Button(label, icon="pencil", name=f"New {label.lower()}", on_tap=partial(self._make, build))
            for build, label in BUILDS.items()
        )
        return section("Make a new one", Flow(buttons, gap=4))

    def _make(self, build: Build) -> None:
        lead = self._target().lead
        race = self.draft.content.cards[lead.card].race if lead else NO_RACE
        blank = {"build": build, "kind": "support" if lead else "company", "race": race}
        self.shell.push(CustomScreen(self.shell, blank, self._made))

    def _made(self, custom: Custom) -> None:
        self.add(custom)
        add_to_own_cards(self.shell, made_card(self.content, custom)[1])
