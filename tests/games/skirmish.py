"""For the small card games: a table to play on, and a random player."""

from random import Random

from flagboss.rules.core.events import Said
from flagboss.rules.core.play import Play
from flagboss.rules.skirmish import actions
from flagboss.rules.skirmish.state import Force, Pick, Setup, opening_state
from tests import table


def sides(*forces):
    """Each force is a list of picks, or of card ids."""
    picks = ([Pick(card=each) if isinstance(each, str) else each for each in force] for force in forces)
    return Setup(forces=tuple(Force(picks=tuple(each)) for each in picks))


class Table(table.Table):
    """The same table, laid for a card game."""

    def __init__(self, rules, deck, setup, moves):
        self.play, self.moves = Play(rules, opening_state(deck, setup), Random(1)), moves

    @property
    def lines(self):
        return [event.text for step in self.play.done for event in step.events if isinstance(event, Said)]

    def __getitem__(self, name):
        return next(unit for unit in self.battle.units.values() if unit.name.startswith(name))

    def buttons(self, name):
        return {move.title: move for move in self.moves(self.battle, self[name])}

    def tap(self, name, button, *answers):
        move = self.buttons(name)[button]
        self.do(move.action, *answers, **move.args)

    def hurt(self, name, harm, *answers):
        self.do(actions.hurt, *answers, who=self[name].id, harm=harm)


def random_tap(play, rng, moves):
    battle, side = play.state, rng.randrange(2)
    unit = rng.choice(list(battle.units.values()))
    who, buttons = {"who": unit.id}, list(moves(battle, unit))
    if buttons and rng.random() < 0.65:
        move = rng.choice(buttons)
        play.act(move.action, **move.args)
        return
    others = [
        (actions.hurt, who | {"harm": rng.choice((-2, 1, 6))}),
        (actions.set_figure, who | {"figure": rng.choice(list(unit.figures)), "value": rng.randint(1, 8)}),
        (actions.choose_dice, {"side": side, "app": rng.random() < 0.3}),
        (actions.score, {"side": side, "amount": 1}),
        (actions.next_turn, {}),
        (actions.play_on if battle.finished else actions.end_battle, {}),
        *((actions.flip, who | {"switch": each}) for each in (*unit.card.once, *unit.card.switches)),
        *((actions.set_option, {"option": each, "on": bool(side)}) for each in battle.deck.options),
    ]
    action, args = rng.choice(others)
    play.act(action, **args)
