"""What repair cards add in close combat."""

from collections.abc import Iterable

from flagboss.content.model.figures import Dice, signed
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Procedure, confirm, roll
from flagboss.rules.epic.battle.events import MarkPlaced
from flagboss.rules.epic.battle.state import Battle, Game, Piece
from flagboss.rules.epic.combat.rounds import Edge, edges
from flagboss.rules.epic.registry import before_fighting
from flagboss.rules.epic.repair_cards.holders import holders
from flagboss.rules.epic.repair_cards.refit import KUSTOMISED, gains
from flagboss.rules.epic.turn.orders import known_order

CHARGED = Key[int]("charged")
"""1 if the player says that it charged this turn, 0 if not. Asked only when its order is unknown."""
ROLLED_CAF = Key[int]("rolled-caf")
"""With a card's id: what the card adds this turn."""


@before_fighting(KUSTOMISED)
def _settle_bonuses(game: Game, who: str) -> Procedure[None]:
    """Ask, once a turn, for whatever its bonuses hang on."""
    piece = game.now.pieces[who]
    for card, effect, _ in holders(piece, "caf", "combat-dice"):
        if effect.charging and not (known_order(game.now, piece) or game.now.pieces[who].mark(CHARGED)):
            charged = yield from confirm(f"Did {piece.name} charge?", piece.side, who, card.text)
            yield MarkPlaced(who, CHARGED, int(charged), until=game.now.turn)
        key = ROLLED_CAF.of(card.id)
        if effect.do == "caf" and effect.dice and not piece.mark(key):
            more = yield from roll(
                f"{piece.name}: {card.title} (+{effect.roll} CAF)", effect.roll, piece.side, who
            )
            yield MarkPlaced(who, key, more, f"{card.name}: {signed(more)} CAF", game.now.turn)


@edges(KUSTOMISED)
def _kustom_edges(battle: Battle, piece: Piece, model: int) -> Iterable[Edge]:
    charged = known_order(battle, piece) == "charge" or piece.number(CHARGED)
    for card, effect in gains(piece.units[model], "caf", "combat-dice", "fatal-doubles"):
        if effect.charging and not charged:
            continue
        # A CAF bonus that always counts is on the data sheet already.
        caf = piece.number(ROLLED_CAF.of(card.id)) + (effect.n if effect.charging else 0)
        if effect.do == "fatal-doubles":
            yield Edge("Any two dice alike blow it up.", fatal_doubles=True)
        elif effect.do == "combat-dice":
            yield Edge(f"{card.title}: +{Dice(effect.n)}.", dice=effect.n)
        elif caf:
            yield Edge(f"{card.title}: {signed(caf)} CAF.", caf=caf)
