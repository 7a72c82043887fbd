"""Skillz, and the gear that has a roll of its own."""

from collections.abc import Callable, Iterator

from flagboss.content.clan_wars.catalogue import Harm
from flagboss.content.clan_wars.handful import handful
from flagboss.rules.clan_wars.events import Counted, Marked
from flagboss.rules.clan_wars.fight import LOOTED, WOUNDED, Fight, Fighter
from flagboss.rules.clan_wars.harm import explode, suffer, wound
from flagboss.rules.clan_wars.rolling import Reroll, own_rerolls, risk, toss
from flagboss.rules.core.actions import stored_as
from flagboss.rules.core.events import Said
from flagboss.rules.core.procedures import Live, Procedure, choose
from flagboss.rules.core.words import many

STORMA_BLAST = Harm(id="storma", name="The Storma's blast", dice="OO", graze="W", traits=("area",))
RUNS_WILD_ON = 3
NITRO_BURSTS_ON, NITRO_HITS = 4, 2
Skill = Callable[..., Procedure[None]]


def skills_of(fight: Fight, fighter: Fighter) -> Iterator[tuple[str, Skill]]:
    """The skills that it can use now, each with its name. All take only `who`."""
    if (
        fighter.group == "boy"
        and fight.catalogue.clans[fight.setup.tribes[fighter.side].clan].trait == "loot"
    ):
        yield "Loot a body", loot
    if fighter.group == "bomm" and not fighter.out:
        yield "Blow up", explode
    by_trait: dict[str, tuple[str, Skill]] = {
        "bodge": ("Bodge", bodge),
        "mend": ("Mend", mend),
        "skanna": ("Use the Skanna", scan),
        "storma": ("Storma jump", jump),
        "squig": ("Roll their move", run_squigs),
        "nitro": ("Nitro Squig", burn_nitro),
    }
    yield from (skill for trait, skill in by_trait.items() if fighter.has(trait))


def _pick(fight: Fight, who: str, title: str, among: list[Fighter], none: str) -> Procedure[str]:
    if not among:
        yield Said(none, (who,))
        return ""
    return (yield from choose(title, {e.id: e.name for e in among}, fight.fighters[who].side, who))


def _try(live: Live[Fight], who: str, title: str, dice: str, mishap: int = 0) -> Procedure[tuple[int, bool]]:
    fighter = live.now.fighters[who]
    return (yield from risk(live, title, handful(dice), fighter.side, who, mishap, own_rerolls(fighter)))


@stored_as("loot", "who")
def loot(live: Live[Fight], who: str) -> Procedure[None]:
    fight, looter = live.now, live.now.fighters[who]
    dead = [each for each in fight.fighters.values() if each.out and LOOTED not in each.marks]
    bodies = [each for each in dead if each.side != looter.side or each.group == "kart"]
    if body := (yield from _pick(fight, who, "Loot which?", bodies, "There is nothing to loot.")):
        found, _ = yield from _try(live, who, f"Looting {fight.fighters[body].name}", "o")
        yield Marked(body, LOOTED)
        if found:
            yield Counted(looter.side, "loot", 1)
        yield Said(f"{looter.name} finds {'1 Loot' if found else 'nothing'}. Take the body away.", (who,))


@stored_as("bodge", "who")
def bodge(live: Live[Fight], who: str) -> Procedure[None]:
    karts = [each for each in live.now.fighters.values() if each.group == "kart"]
    yield from _patch_up(live, who, "Bodge", karts)


@stored_as("mend", "who")
def mend(live: Live[Fight], who: str) -> Procedure[None]:
    boyz = [each for each in live.now.of(live.now.fighters[who].side) if each.group == "boy"]
    yield from _patch_up(live, who, "Mend", boyz)


def _patch_up(live: Live[Fight], who: str, skill: str, among: list[Fighter]) -> Procedure[None]:
    hurt = [each for each in among if not each.out and (each.damage or WOUNDED in each.marks)]
    none = f"There is nothing to {skill.lower()}."
    if picked := (yield from _pick(live.now, who, f"{skill} which?", hurt, none)):
        patient = live.now.fighters[picked]
        back, _ = yield from _try(live, who, f"{skill} {patient.name}", "OO-1")
        result = "takes 1 hit instead" if back < 0 else f"gets {many(min(back, patient.damage), 'hit')} back"
        yield Said(f"{patient.name} {result}.", (who, picked))
        yield from wound(live, picked, -back)


@stored_as("scan", "who")
def scan(live: Live[Fight], who: str) -> Procedure[None]:
    blips, _ = yield from _try(live, who, "Skanna", "O")
    yield Said(f'{live.now.fighters[who].name} looks at {many(blips, "blip")} within 12".', (who,))


@stored_as("jump", "who")
def jump(live: Live[Fight], who: str) -> Procedure[None]:
    inches, explodes = yield from _try(live, who, "Storma", "OOOO+2", RUNS_WILD_ON)
    yield Said(f'{live.now.fighters[who].name} flies {inches}" in a straight line.', (who,))
    if explodes:
        yield Said('The Storma blows up as he lands: 2" area, KB.', (who,), "key")
        yield from suffer(live, STORMA_BLAST, who)


@stored_as("run_squigs", "who")
def run_squigs(live: Live[Fight], who: str) -> Procedure[None]:
    squig = live.now.fighters[who]
    tenders = list(live.now.standing(squig.side))
    prod = [Reroll("A tender's prod")] if any(each.has("prod") for each in tenders) else []
    dice = handful(squig.profile.move)
    inches, wild = yield from risk(live, "Cave Squigs", dice, squig.side, who, RUNS_WILD_ON, prod)
    herded = ', or 2" more if herded' if any(each.has("herd") for each in tenders) else ""
    yield Said(f"This tender's Cave Squigs move {inches}\"{herded}.", (who,))
    if wild:
        yield Said("They turn on their tender, or the nearest friend.", (who,), "key")


@stored_as("burn_nitro", "who")
def burn_nitro(live: Live[Fight], who: str) -> Procedure[None]:
    kart = live.now.fighters[who]
    inches = yield from toss("Nitro Squig", handful("oo"), live.now.player(kart), who)
    yield Said(f'{kart.name} moves {inches}" further this turn.', (who,))
    if inches == NITRO_BURSTS_ON:
        yield Said(f"The Nitro Squig bursts: {NITRO_HITS} hits.", (who,), "key")
        yield from wound(live, who, NITRO_HITS)


ACTIONS = (loot, bodge, mend, scan, jump, run_squigs, burn_nitro, explode)
