"""Makes a data folder with something of every kind that can be stored, and every file that can leave it."""

import json
from contextlib import closing
from hashlib import sha256
from random import Random

from flagboss.content.clan_wars.catalogue import load_catalogue
from flagboss.content.editing import sets
from flagboss.content.editing.draft import Draft
from flagboss.content.editing.machines import add_machine
from flagboss.content.load import load_content
from flagboss.content.loading.folder import set_files, set_in_use
from flagboss.content.scenarios.files import load_scenarios, save_scenario
from flagboss.exchange.army_text import read_army_text, write_army_text
from flagboss.exchange.battlescribe.catalogue.library import add_catalogues, list_catalogues
from flagboss.exchange.clan_wars.reader import sample_tribes
from flagboss.exchange.clan_wars.writer import write_tribe
from flagboss.exchange.results import answers
from flagboss.exchange.results.writer import as_csv
from flagboss.rules.campaign.records import Aftermath, Campaign, Damage, Decision, Detail, Player
from flagboss.rules.core.mending import Mender, NewAnswer
from flagboss.rules.core.requests import Throw
from flagboss.rules.epic.army import Army
from flagboss.rules.epic.army.sides import Carried, Entrant
from flagboss.rules.epic.autoplay.random_armies import random_army
from flagboss.rules.epic.battle.reach import content_for
from flagboss.rules.epic.battle.setup import Terms, set_up_sides
from flagboss.rules.epic.game import EPIC
from flagboss.rules.epic.turn.reinforcements import arrival
from flagboss.rules.filers import FILERS
from flagboss.store.armies import list_armies, save_army
from flagboss.store.backups.archive import write_backup
from flagboss.store.battles import create_battle, list_battles, open_battle
from flagboss.store.campaigns import results
from flagboss.store.campaigns.filing import enlist_battle, file_battles
from flagboss.store.campaigns.photos import pictures_of
from flagboss.store.custom_cards import keep_cards
from flagboss.store.database import Store
from flagboss.store.deleted import copies
from flagboss.store.deleted.deletions import list_deletions, set_deleted
from flagboss.store.sharing.sending import send
from flagboss.store.tribes import list_tribes, save_tribe
from flagboss.web.passes import Pass, passes_for
from tests import campaigns, catalogues, tablet
from tests.campaigns import as_xlsx
from tests.games.skirmish import sides
from tests.games.test_conformance import GAMES, RandomGame

EVERYTHING = "everything"
BACKUP, EXPECTED = "backup.zip", "expected.json"
SET, SCENARIO, ARMY_TEXT, TRIBE_TEXT = "set.toml", "scenario.toml", "army.txt", "tribe.txt"
CSV, XLSX = "results.csv", "results.xlsx"
RULES = {game: filer.rules for game, filer in FILERS.items()}
ORKS = """Army: Da Lot
Goff Clan "Da Ladz"
  Kustom: Bionik Bitz
  Freebooterz
  Big Stompa
  Great Gargant "Wun": Gatling Cannon, Ripper Fist, Gutbuster
    Kaptin: Grot
Custom formation "Levy": company, 200 points, break point 2, morale 3, 2 VP
  Model: 4x "Spearmen", infantry, move 10cm, save 6+, CAF +1, detachment First Rank
    Weapon: "Bows", range 25cm, dice 1, to hit 5+, save mod 0
"""
SETTINGS = {"theme": "light", "text-size": "large", "paper": "letter", "odds": "off", "flashes": "off"}
GESTURES = 500


def digest(*records):
    """Of all that differs from the defaults, which a later release may not change."""
    dumped = [each.model_dump(mode="json", exclude_defaults=True) for each in records]
    return sha256(json.dumps(dumped, sort_keys=True).encode()).hexdigest()[:12]


def plays_in(store):
    return {each.id: open_battle(store, RULES[each.game], each.id, Random(1)) for each in list_battles(store)}


def _battle(play):
    summary = play.rules.summary(play.state)
    log = sha256("\n".join(step.label for step in play.done).encode()).hexdigest()[:12]
    return [*summary["sides"], summary["turn"], *summary["vp"], log, bool(play.request)]


def records_in(store):
    """All that can be sent, by id."""
    wars = results.list_campaigns(store)
    entries = [entry for war in wars for entry in results.entries_of(store, war.id)]
    pictures = [each for result, _ in entries for each in pictures_of(store, result.id)]
    return {
        "battles": {key: _battle(play) for key, play in plays_in(store).items()},
        "armies": {each.id: [each.name, digest(each)] for each in list_armies(store)},
        "tribes": {each.id: [each.name, digest(each)] for each in list_tribes(store, load_catalogue())[0]},
        "campaigns": {each.id: [each.name, digest(each)] for each in wars},
        "results": {result.id: [result.title, digest(result, detail)] for result, detail in entries},
        "photos": {each.photo.id: [digest(each.photo), sha256(each.jpeg).hexdigest()] for each in pictures},
    }


def the_rest_in(store):
    """All that only a backup carries."""
    loaded, folder = load_content(store.folder), store.folder
    passes = passes_for(store, list_battles(store)[0].id)
    return {
        "problems": list(loaded.problems),
        "sets": [each.stem for each in (set_in_use(folder), *set_files(folder))],
        "figures": [loaded.content.cards["great-gargant"].points, loaded.content.units["nobz"].move],
        "catalogues": [each.name for each in list_catalogues(folder)],
        "scenarios": [digest(each.scenario) for each in _own_scenarios(folder)],
        "deleted": [each.kind for each in list_deletions(store)],
        "settings": {name: store.setting(name) for name in SETTINGS},
        "sheet layouts": list(map(digest, answers.load_layouts(store.setting(answers.SETTING)).values())),
        "phones": [[each.name, each.role] for each in passes.devices],
    }


def _own_scenarios(folder):
    return [each for each in load_scenarios(folder).scenarios if each.path.is_relative_to(folder)]


def _add_cards(store, scratch):
    """A catalogue, loose house rules, two sets, a machine of the player's own, and a scenario."""
    given = catalogues.saved(scratch, rangers_cat=catalogues.rangers(), system_gst=catalogues.game_system())
    add_catalogues(store.folder, given)
    (store.folder / "house rules.toml").write_text(tablet.HOUSE_RULES)
    sets.new_set(store.folder, "Tournament", "[cards.great-gargant]\npoints = 500\n")
    sets.new_set(store.folder, "Club night")
    add_machine(draft := Draft(store.folder), "Big Stompa", like="slasher-gargant")
    draft.change("cards", "great-gargant", {"points": 425})
    draft.save()
    save_scenario(load_scenarios().scenarios[0].scenario.model_copy(update={"name": "Raid"}), store.folder)


def _add_armies(store):
    content = load_content(store.folder).content
    orks, rangers = read_army_text(ORKS, content), random_army(content, "star-rangers", Random(1))
    keep_cards(store.folder, orks.own)
    for army in (orks, rangers):
        save_army(store, army)
    for tribe in sample_tribes(load_catalogue()):
        save_tribe(store, tribe)
    return orks, rangers


def _fight_with_allies(store, orks, rangers):
    """On agreed terms, with what random battles seldom do. It is finished, and has a mend."""
    content = load_content(store.folder).content
    squats, creature = (read_army_text(each, content) for each in ("Land Train: Mortar, Bomb", "Hierophant"))
    entrants = [
        Entrant(army=orks, player="Red", colour="pink"),
        Entrant(army=squats, side=1, player="Blue"),
        Entrant(army=rangers, side=1, player="Green"),
    ]
    setup = set_up_sides(content, entrants, terms=Terms(vp_to_win=90, objectives=3, turns=6, netepic=True))
    first, *others = setup.forces
    worn = Carried(who=first.machines[0].id, wrecked=("head",), marks=(("half-move", 1, "Half move"),))
    setup = setup.with_forces([first.model_copy(update={"carried": (worn,)}), *others])
    play = tablet.reopen(store, create_battle(store, EPIC, content_for(content, setup.armies), setup))

    def do(action, unit="", answer=None, **args):
        play.begin(action, args | ({"who": campaigns.named(play, unit).id} if unit else {}))
        if answer:
            play.answer(answer)
        while play.request:
            play.skip()

    do("try_transformation", "Goff Nobz", 1)
    do("switch_phases", on=False)
    do("next_phase")
    do("reinforce", **arrival(play.state, content, Entrant(army=creature)))
    do("change_wounds", "Hierophant", amount=1)
    do("toggle_model", "Land Train", model=1)
    do("relink", "Land Train")
    do("toggle_model", "Freebooterz", model=0)
    do("fight_for_kaptin", "Freebooterz", 6)
    do("toggle_wrecked", "Wun", location="head")
    do("change_fires", "Wun", amount=1)
    for _ in ("lost", "put back"):
        do("toggle_model", "Goff Boyz", model=0)
    do("roll_initiative", answer=3)
    campaigns.kill(play, "Big Stompa", "Land Train")
    roll = next(number for number, step in reversed([*enumerate(play.done)]) if step.answers == (3,))
    Mender(play).mend(NewAnswer((roll, 0), 4))
    campaigns.finish(play)
    return play.journal.battle_id


def events_in(*plays):
    return {type(event) for play in plays for step in play.steps for event in step.events}


def _play_each_game(store):
    """At random. Each is then undone to its last roll, which leaves something to redo."""
    for name in GAMES:
        game = RandomGame(name, store, seed=1)
        if "choose_death" in game.rules.actions:
            game.play.begin("choose_death", {"last_hit_kills": True})
        play = game.run(GESTURES)
        while not (play.undone and isinstance(play.request, Throw)):
            assert play.cursor, f"{name} never asked for dice"
            play.undo()
        yield game.id


def _add_campaign(store, battles, armies):
    players = (Player(name="Red", armies=tuple(each.name for each in armies)), Player(name="Blue"))
    war = Campaign(name="Golgotha", notes="A long war", players=players, options=campaigns.EVERYTHING)
    results.save_campaign(store, war)
    for battle in battles:
        enlist_battle(store, battle, war.id, campaigns.LANDS[0])
    file_battles(store, FILERS)
    ((result, detail), *_) = results.entries_of(store, war.id)
    fighter = next(each for each in detail.fighters if each.name == "Big Stompa")
    salvage = Decision(fighter=fighter.id, name=fighter.name, words="Salvage", task="salvage", roll=4)
    result = result.with_aftermath(Aftermath(army=armies[0].name, decisions=(salvage,), done=True))
    results.save_result(store, result.model_copy(update={"place": "Slag Ridge"}), detail)
    damage = Detail(damage=(Damage.at(fighter.id, "head", "Head"),))
    results.save_result(store, campaigns.fought("Red", 40, "Blue", 25, campaign=war.id), damage)
    tablet.add_photo(store, result.id)
    return war, result


def _delete_one_of_each(store, war, result):
    content = load_content().content
    save_army(store, army := Army(name="Da Lost Boyz"))
    save_tribe(store, tribe := sample_tribes(load_catalogue())[0])
    results.save_campaign(store, lost := Campaign(name="Forgotten"))
    results.save_result(store, paper := tablet.paper_result(war), Detail())
    small = read_army_text("Wildboyz Mob", content)
    setup = set_up_sides(content, [Entrant(army=small), Entrant(army=small, side=1)])
    battle = create_battle(store, EPIC, content_for(content, setup.armies), setup)
    records = {"army": army, "tribe": tribe, "campaign": lost, "result": paper}
    for table, record in (records | {"photo": tablet.add_photo(store, result.id)}).items():
        set_deleted(store, table, [record.id], True)
    set_deleted(store, "battle", [battle], True)
    in_use, old = set_in_use(store.folder), sets.new_set(store.folder, "Old rules", tablet.HOUSE_RULES)
    sets.use_set(in_use)
    copies.delete_set(store, old)
    (draft := Draft(store.folder)).change("cards", "colossus", {"points": 999})
    copies.reset_cards(store, draft, [("cards", "colossus")], "Colossus")
    save_scenario(load_scenarios().scenarios[0].scenario.model_copy(update={"name": "Rout"}), store.folder)
    copies.delete_scenario(store, _own_scenarios(store.folder)[-1])


def _add_settings(store):
    for name, value in SETTINGS.items():
        store.set_setting(name, value)
    layout = answers.Layout(columns={"Player 1": 0, "Player 2": 1, "Winner": 2}, winners={"h": "1"})
    store.set_setting(answers.SETTING, answers.with_layouts("", {("heim", "gast", "ausgang"): layout}))
    store.set_setting("old-world-sides", sides(["giant"], ["doomwheel"]).model_dump_json())
    passes = passes_for(store, list_battles(store)[0].id)
    passes.links = {role: f"link for {role}" for role in passes.links}
    passes.devices.append(Pass(key="a phone's key", role="first", name="Phone"))
    passes.save(store)


def write_everything(folder, scratch, now):
    folder.mkdir()
    with closing(Store(scratch / "home", lambda: now)) as store:
        _add_cards(store, scratch)
        armies = _add_armies(store)
        battles = [_fight_with_allies(store, *armies), *_play_each_game(store)]
        war, result = _add_campaign(store, battles, armies)
        _delete_one_of_each(store, war, result)
        _add_settings(store)
        tribe = list_tribes(store, load_catalogue())[0][0]
        for kind, sent in {"army": armies[0], "tribe": tribe, "battle": result, "campaign": war}.items():
            assert not send(store, kind, sent.id, folder / f"{kind}.flagboss")
        write_backup(store.folder, folder / BACKUP, now)
        sets.share_set(store.folder, folder / SET)
        entries, content = results.entries_of(store, war.id), load_content(store.folder).content
        expected = {"records": records_in(store), "the rest": the_rest_in(store)}
        files = {
            SCENARIO: _own_scenarios(store.folder)[0].path.read_bytes(),
            ARMY_TEXT: write_army_text(armies[0], content).encode(),
            TRIBE_TEXT: write_tribe(load_catalogue(), tribe).encode(),
            CSV: as_csv(each for each, _ in entries),
            XLSX: as_xlsx(war, entries),
            EXPECTED: f"{json.dumps(expected, indent=1)}\n".encode(),
        }
    for name, data in files.items():
        (folder / name).write_bytes(data)
