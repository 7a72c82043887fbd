"""A fight between two tribes, as it stands."""

from dataclasses import dataclass, field, replace

from flagboss.content.clan_wars.catalogue import Catalogue
from flagboss.content.clan_wars.handful import Handful, handful
from flagboss.content.model.figures import SOURCE_MARKS, Model
from flagboss.rules.clan_wars.profile import Profile, Weapon, profile
from flagboss.rules.clan_wars.tribe import GROT, Entry, Item, Member, Tribe, names
from flagboss.rules.core.keys import Key

STAND_IN = SOURCE_MARKS["stand-in"]
SIDES = (0, 1)
WILD = 2
"""The side of the Muties."""
TOKENS = {"duff": "Duff", "loot": "Loot", "skrap": "Skrap"}
STUNNED = Key[int]("stunned")
WOUNDED = Key[int]("wounded")
KNOCKED_OUT = Key[int]("knocked-out")
HIDDEN = Key[int]("hidden")
CURSED = Key[int]("cursed")
BURNING = Key[int]("burning")
MARKS = {
    STUNNED: "Stunned",
    WOUNDED: "Wounded",
    KNOCKED_OUT: "KO'd",
    HIDDEN: "Hidden",
    CURSED: "Cursed",
    BURNING: "Burning",
}
OUT, CARRYING, LOOTED = Key[int]("out"), Key[int]("carrying"), Key[int]("looted")
FAILED, SPENT, LOST = Key[int]("failed"), Key[int]("spent"), Key[int]("lost")
"""With a weapon's slot."""
HELPING = Key[int]("helping")
"""With the id of the Grot whose Skrap this one helps to carry."""
BASHA = "basha"
"""The gear, and the slot of a gun that is swung as one."""
THIS_TURN = Key[int]("turn")
"""The kind of the marks that the next turn clears."""
SMOKE = THIS_TURN.of("smoke")
PANELZ_ARMOUR = 2


class Setup(Model):
    id: str
    """Ties the tribes' ledger lines to this fight."""
    tribes: tuple[Tribe, Tribe]
    app_dice: tuple[bool, bool] = (False, False)


@dataclass(frozen=True)
class Fighter:
    id: str
    side: int
    name: str
    """Not shared with anyone on either side."""
    short: str
    member: Member
    profile: Profile
    damage: int = 0
    marks: frozenset[Key[int]] = frozenset()
    aboard: str = ""
    seat: str = ""
    fell: tuple[int, str] = (0, "")
    """While it is out: the turn, and whose attack it was."""

    @property
    def out(self) -> bool:
        return OUT in self.marks

    @property
    def group(self) -> str:
        return self.profile.kind.group

    @property
    def carries_skrap(self) -> bool:
        return any(mark == CARRYING or mark.kind == HELPING for mark in self.marks)

    @property
    def clubs(self) -> list[Weapon]:
        """The guns that it could swing as a Basha."""
        return [each for each in self.profile.weapons if not each.mount and not each.strikes]

    def has(self, trait: str) -> bool:
        return trait in self.profile.traits


@dataclass(frozen=True)
class Fight:
    catalogue: Catalogue
    setup: Setup
    fighters: dict[str, Fighter]
    app_dice: tuple[bool, ...]
    turn: int = 0
    tokens: dict[tuple[int, str], int] = field(default_factory=dict)
    """By side and kind: those of `TOKENS`, and each sort of stikkbom thrown."""
    hazards: tuple[str, ...] = ()
    last_hit_kills: bool = False
    """Else a model stands at 0 hits, and the next one kills it."""
    over: bool = False
    winner: int | None = None
    earned: dict[tuple[int, str], Entry] = field(default_factory=dict)
    """By side and after-fight step."""
    finished: bool = False

    def with_fighter(self, fighter: Fighter) -> "Fight":
        return replace(self, fighters=self.fighters | {fighter.id: fighter})

    def count(self, side: int, token: str) -> int:
        return self.tokens.get((side, token), 0)

    def side_name(self, side: int) -> str:
        return self.setup.tribes[side].title if side in SIDES else "Muties"

    def of(self, side: int) -> list[Fighter]:
        return [each for each in self.fighters.values() if each.side == side]

    def standing(self, side: int) -> list[Fighter]:
        return [each for each in self.of(side) if not each.out]

    def crew(self, kart: Fighter) -> list[Fighter]:
        return [each for each in self.fighters.values() if each.aboard == kart.id and not each.out]

    def mount(self, fighter: Fighter) -> Fighter | None:
        """The Boar or Bike that he rides."""
        kart = self.fighters.get(fighter.aboard)
        return kart if kart and kart.has("rider") and fighter.seat == "driva" else None

    def struck(self, target: Fighter) -> Fighter:
        """Who takes the damage that is aimed at it."""
        return next((each for each in self.crew(target) if self.mount(each)), target)

    def riderless(self, fighter: Fighter) -> bool:
        """Whether it is a Boar or Bike on its own, which has neither armour nor hits."""
        return fighter.has("rider") and self.struck(fighter).id == fighter.id

    def fights_for(self, fighter: Fighter) -> int:
        """The side that it is on now. A hijacked Kart fights for whoever is in it."""
        sides = {each.side for each in self.crew(fighter)}
        return fighter.side if fighter.side in sides or not sides else min(sides)

    def player(self, fighter: Fighter, against: Fighter | None = None) -> int:
        """Who rolls for it. A Mutie's dice go to its victim's opponent."""
        side = self.fights_for(fighter)
        if side in SIDES:
            return side
        return 1 - against.side if against and against.side in SIDES else 0

    def hits(self, fighter: Fighter) -> int:
        return fighter.profile.hits + (1 if self.mount(fighter) else 0)

    def killed_by(self, fighter: Fighter) -> int:
        """The damage that puts it out."""
        return max(self.hits(fighter) + (0 if self.last_hit_kills else 1), 1)

    def armour(self, fighter: Fighter) -> int:
        panelz = fighter.seat == "driva" and self.fighters[fighter.aboard].has("panelz")
        return max(fighter.profile.armour, PANELZ_ARMOUR if panelz else 0)

    def cabin(self, fighter: Fighter) -> str:
        """ "open", "closed", or nothing for one on foot or in the saddle."""
        if not fighter.aboard or self.mount(fighter):
            return ""
        driva = self.fighters[fighter.aboard].profile.kind.driva
        return driva if fighter.seat == "driva" else fighter.seat.removesuffix("-crew")

    def base_melee(self, fighter: Fighter, attacking: bool) -> Handful:
        mount, spikes = self.mount(fighter), "ramma" if attacking else "spikes"
        own = fighter.profile.melee + Handful(red=fighter.profile.traits.count(spikes))
        return own + self.base_melee(mount, attacking) if mount else own

    def weapons(self, fighter: Fighter) -> list[Weapon]:
        """All that it can attack with: its own weapons, a gun swung as a Basha, and the tribe's stikkbomz."""
        own = list(fighter.profile.weapons)
        improvises = fighter.clubs and fighter.group == "boy" and all(w.gear.id != BASHA for w in own)
        spare = [BASHA] if improvises else []
        if (fighter.group == "boy" and fighter.member.kind != GROT) or fighter.has("lobs"):
            bought = dict.fromkeys(item.gear for item in self.setup.tribes[fighter.side].stikkbomz)
            spare += (each for each in bought if each not in self.catalogue.kinds)
        gear = [self.catalogue.gear[each] for each in spare]
        return own + [Weapon(each.id, each, handful(each.dice)) for each in gear]

    def stikkbomz_left(self, side: int, gear: str) -> int:
        return sum(item.gear == gear for item in self.setup.tribes[side].stikkbomz) - self.count(side, gear)


def _with_bomms(catalogue: Catalogue, tribe: Tribe) -> Tribe:
    """A stikkbom that moves by itself takes the field as a member."""
    walking = (item.gear for item in tribe.stikkbomz if item.gear in catalogue.kinds)
    bomms = (Member(id=f"bomm-{number}", kind=kind) for number, kind in enumerate(walking))
    return tribe.model_copy(update={"members": (*tribe.members, *bomms)})


def opening(catalogue: Catalogue, setup: Setup) -> Fight:
    tribes = [_with_bomms(catalogue, tribe) for tribe in setup.tribes]
    called = [names(catalogue, tribe) for tribe in tribes]
    fighters = {}
    for side, tribe in enumerate(tribes):
        rival = setup.tribes[1 - side]
        prefix = tribe.title if tribe.clan == rival.clan else catalogue.clans[tribe.clan].name
        for number, member in enumerate(tribe.members):
            short, key = called[side][member.id], f"{side}.{number}"
            name = f"{prefix} {short}" if short in called[1 - side].values() else short
            fighters[key] = Fighter(key, side, name, short, member, profile(catalogue, member))
    return Fight(catalogue, setup, fighters, setup.app_dice)


def mutie(catalogue: Catalogue, number: int) -> Fighter:
    key, name = f"{WILD}.{number}", f"Mutie {number}"
    member = Member(id=key, kind="mutie", items=(Item(gear="mutie-gun"),))
    return Fighter(key, WILD, name, name, member, profile(catalogue, member))
