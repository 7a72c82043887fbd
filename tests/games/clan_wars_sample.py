"""Random fights between two tribes that own a little of everything."""

from flagboss.rules.clan_wars import attacks, blips, upkeep
from flagboss.rules.clan_wars.afta_maf import afta_maf
from flagboss.rules.clan_wars.fight import MARKS, TOKENS, WILD, Setup
from flagboss.rules.clan_wars.game import CLAN_WARS
from flagboss.rules.clan_wars.skills import skills_of
from flagboss.sheets import pdf
from flagboss.sheets.clan_wars.packs import fight_pack
from flagboss.sheets.layout.paper import A4
from flagboss.store.battles import create_battle
from tests.rules.clan_wars.yard import CATALOGUE, veterans


def start(store, dice):
    return CLAN_WARS, create_battle(store, CLAN_WARS, CATALOGUE, Setup(id="fight", tribes=veterans()))


def random_move(play, rng):
    fight = play.state
    fighter, target = rng.sample(list(fight.fighters.values()), 2)
    who, coin = fighter.id, rng.random() < 0.5
    shot = attacks.Shot(inches=rng.choice((0, 0, 13, 30)), cover=coin, moved=rng.random() < 0.5)
    moves = [
        (attacks.melee, {"slot": attacks.BARE_HANDS, "at": target.id}),
        (upkeep.change_hits, {"hits": rng.choice((-1, 1))}),
        (upkeep.set_out, {"out": not fighter.out}),
        (upkeep.set_mark, {"mark": rng.choice(list(MARKS)), "on": coin}),
    ]
    for weapon in fight.weapons(fighter):
        moves += [(attacks.shoot, {"slot": weapon.slot, "at": target.id, "shot": shot})] * weapon.shoots
        moves += [(attacks.melee, {"slot": weapon.slot, "at": target.id})] * weapon.strikes
        moves += [(upkeep.set_weapon, {"slot": weapon.slot, "ready": coin})] * (rng.random() < 0.2)
    if fighter.side != WILD:
        moves += [(skill, {}) for _, skill in skills_of(fight, fighter)]
        moves += [(blips.reveal_blip, {}), (blips.put_down_skrap, {"safe": coin})]
        moves += [(blips.enter_hazard, {"hazard": each}) for each in fight.hazards[-1:]]
        moves += [(upkeep.get_out if fighter.aboard else upkeep.board, {})] * (fighter.group != "kart")
    chance = rng.random()
    if chance < 0.01:
        play.act(afta_maf)
    elif chance < 0.05:
        play.act(upkeep.next_turn)
    elif chance < 0.1:
        play.act(upkeep.change_tokens, side=int(coin), token=rng.choice(list(TOKENS)), change=1)
    else:
        action, args = rng.choice(moves)
        play.act(action, who=who, **args)


def write_pdf(play, path):
    pdf.write_pdf(fight_pack(play.state), A4, path)
