"""A war machine's close combat weapons: saws that add dice, and jaws and grabs that tear things off."""

from collections.abc import Callable, Iterable

from flagboss.content.model.figures import Dice, signed
from flagboss.rules.core.events import Said
from flagboss.rules.core.procedures import Procedure, choose, confirm, roll
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.acting import able
from flagboss.rules.epic.battle.casualties import model_name
from flagboss.rules.epic.battle.events import MarkPlaced
from flagboss.rules.epic.battle.state import Battle, Game, Machine, Piece
from flagboss.rules.epic.combat.rounds import Edge, defeat, edges, pick_location
from flagboss.rules.epic.machines.damage import Harm, roll_damage, worst_damage
from flagboss.rules.epic.races.orks.weapons.falling import basic_save, drop_on
from flagboss.rules.epic.registry import Hooks, Job, action, job, offer
from flagboss.rules.epic.shooting import armament
from flagboss.rules.epic.shooting.armament import Gun
from flagboss.rules.epic.shooting.attack import Target
from flagboss.rules.epic.shooting.buildings import building_falls, bury_occupants
from flagboss.rules.epic.shooting.hits_and_saves import has_template
from flagboss.rules.epic.turn.orders import known_order

SHOOTS_OR_FIGHTS = frozenset({"saw", "krusher", "shoots-or-fights"})
"""The Snapper may do both."""
TEARING_A_BUILDING = -4
PLAIN = "plain"

instead_of_damage = Hooks[Callable[[Game, str, Target], Procedure[bool]]]()
"""(game, winner, loser), by the winner's weapons' rules: True if it strikes a template in its own way."""
after_winning = Hooks[Callable[[Game, str, Target, int], Procedure[None]]]()
"""(game, winner, loser, margin), by the winner's weapons' rules, once the damage is done."""


def arms(battle: Battle, piece: Piece) -> list[Gun]:
    """Those that can fight this turn."""
    if not isinstance(piece, Machine) or not able(piece):
        return []
    working = (
        gun
        for gun in armament.guns(battle.content, piece)
        if gun.status not in (armament.WRECKED, armament.DAMAGED)
    )
    return [gun for gun in working if gun.weapon.fights and not _has_shot(piece, gun)]


def _has_shot(piece: Piece, arm: Gun) -> bool:
    return _must_choose(arm) and bool(piece.mark(marks.FIRED.of(arm.key)))


def _must_choose(arm: Gun) -> bool:
    return bool(SHOOTS_OR_FIGHTS.intersection(arm.weapon.rules))


def _in_use(piece: Piece, arm: Gun) -> bool:
    return bool(piece.mark(marks.FOUGHT.of(arm.key)))


def _commit(game: Game, who: str, arm: Gun) -> Procedure[None]:
    text = f"{arm.weapon.name} fights, and cannot shoot"
    yield MarkPlaced(who, marks.FOUGHT.of(arm.key), text=text, until=game.now.turn)
    yield Said(f"{game.now.pieces[who].name} uses its {arm.weapon.name} in close combat", (who,))


def _use(game: Game, who: str, arm: Gun) -> Procedure[None]:
    if _must_choose(arm) and not _in_use(game.now.pieces[who], arm):
        yield from _commit(game, who, arm)


def ready_saws(game: Game, who: str) -> Procedure[None]:
    """Ask whether it fights with its saw, if the saw could still shoot this turn instead."""
    gargant = game.now.pieces[who]
    order = known_order(game.now, gargant)
    no_shot = order == "charge" or (order == "first-fire" and game.now.phase == "close-combat")
    for saw in arms(game.now, gargant):
        if (saw.weapon.fight_dice or saw.weapon.fight_caf) and saw.shoots and not _in_use(gargant, saw):
            title = f"Does {gargant.name} fight with its {saw.weapon.name}?"
            adds = Dice(saw.weapon.fight_dice, plus=saw.weapon.fight_caf)
            hint = f"{saw.place or saw.weapon.name}: +{adds}, but it cannot shoot this turn."
            if no_shot or (yield from confirm(title, gargant.side, who, hint)):
                yield from _commit(game, who, saw)


def _saws(battle: Battle, piece: Piece) -> list[Gun]:
    """The arms that add to its roll. One that cannot shoot always does."""
    adding = (arm for arm in arms(battle, piece) if arm.weapon.fight_dice or arm.weapon.fight_caf)
    return [arm for arm in adding if _in_use(piece, arm) or not arm.shoots]


@edges()
def _extra_caf(battle: Battle, piece: Piece, model: int) -> Iterable[Edge]:
    for arm in _saws(battle, piece):
        if arm.weapon.fight_caf:
            yield Edge(f"{signed(arm.weapon.fight_caf)} for its {arm.weapon.name}.", caf=arm.weapon.fight_caf)


def extra_dice(battle: Battle, piece: Piece) -> int:
    return sum(saw.weapon.fight_dice for saw in _saws(battle, piece))


def press_home(game: Game, who: str, loser: Target, margin: int = 0) -> Procedure[None]:
    """What the winner does to the loser, having won by `margin`."""
    yield from _strike(game, who, loser, margin)
    for hook in after_winning.of(armament.working_rules(game.now.content, game.now.pieces[who])):
        yield from hook(game, who, loser, margin)


def _strike(game: Game, who: str, loser: Target, margin: int) -> Procedure[None]:
    winner, beaten = game.now.pieces[who], game.now.pieces[loser.who]
    bonus = max((saw.weapon.fight_damage_bonus for saw in _saws(game.now, winner)), default=0)
    grabs = {arm.weapon.id: arm for arm in arms(game.now, winner) if arm.weapon.roll_off}
    krusher = next((arm for arm in grabs.values() if "krusher" in arm.weapon.rules), None)
    if has_template(beaten):
        for hook in instead_of_damage.of(armament.working_rules(game.now.content, winner)):
            if (yield from hook(game, who, loser)):
                return
        options = {key: f"{arm.weapon.name}: {_grip(arm)} against D6" for key, arm in grabs.items()}
        hint = "Higher tears the location off, a tie rolls damage, lower does nothing."
        title = f"How does {winner.name} strike?"
        how = yield from choose(title, options | {PLAIN: "Roll damage"}, winner.side, who, hint)
        if how != PLAIN:
            yield from _tear(game, who, grabs[how], beaten.id, bonus)
            return
    elif krusher and beaten.units[loser.model].type in ("vehicle", "super-heavy"):
        hint = "Up to 10cm. The Krusher cannot then shoot this turn."
        if (yield from confirm("Throw the wreck with the Krusher?", winner.side, who, hint)):
            yield from _throw(game, who, krusher, loser)
            return
    yield from defeat(game, loser, winner.side, who, bonus, margin)


def _grip(arm: Gun) -> Dice:
    return Dice(plus=arm.weapon.roll_off)


def _tear(game: Game, who: str, arm: Gun, victim: str, bonus: int) -> Procedure[None]:
    gargant, titan = game.now.pieces[who], game.now.machine(victim)
    yield from _use(game, who, arm)
    if not (location := (yield from pick_location(titan, gargant.side))):
        return
    grip = yield from roll(f"{arm.weapon.name} grips ({_grip(arm)})", _grip(arm), gargant.side, who)
    pull = yield from roll(f"{titan.name} pulls away (D6 against {grip})", Dice(), titan.side, victim)
    harm, about = Harm(victim, location, gargant.side, who), (who, victim)
    part = f"{titan.name}’s {titan.card.location(location).name.lower()}"
    if grip < pull:
        yield Said(f"{titan.name} slips out of the {arm.weapon.name} unharmed", about)
    elif grip == pull:
        yield Said(f"{part} is dragged half free of the {arm.weapon.name}", about)
        yield from roll_damage(game, harm, bonus)
    else:
        yield Said(f"{gargant.name}’s {arm.weapon.name} tears into {part}", about, "key")
        if not game.now.pieces[victim].destroyed:
            yield from worst_damage(game, harm)


def _throw(game: Game, who: str, krusher: Gun, loser: Target) -> Procedure[None]:
    gargant, vehicle = game.now.pieces[who], game.now.pieces[loser.who]
    yield from _use(game, who, krusher)
    yield Said(f"{gargant.name} picks up {model_name(vehicle, loser.model)} and hurls it", (who, vehicle.id))
    save = yield from basic_save(game, vehicle.id, loser.model, who)
    yield from defeat(game, loser, gargant.side, who)
    yield from drop_on(game, who, save)


def _wreckers(battle: Battle, piece: Piece) -> list[Gun]:
    return [arm for arm in arms(battle, piece) if arm.weapon.fight_dice or arm.weapon.roll_off]


@action("wreck_building", "who")
def wreck_building(game: Game, who: str) -> Procedure[None]:
    gargant = game.now.pieces[who]
    usable = {arm.weapon.id: arm for arm in _wreckers(game.now, gargant)}
    if not usable:
        return
    options = {key: arm.weapon.name for key, arm in usable.items()}
    arm = usable[(yield from choose("With which weapon?", options, gargant.side, who))]
    yield from _use(game, who, arm)
    yield Said(f"{gargant.name} sets about a building with its {arm.weapon.name}", (who,))
    tears = arm.weapon.roll_off or not arm.shoots
    if (yield from building_falls(game, who, TEARING_A_BUILDING if tears else 0)):
        yield from bury_occupants(game, who)


@offer()
def _building_offer(battle: Battle, piece: Piece) -> Iterable[Job]:
    if _wreckers(battle, piece):
        yield job("Attack a building", wreck_building, piece.id, who=piece.id)
