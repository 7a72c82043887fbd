"""Tribes from a few lines of text, and fights whose dice the test calls."""

from random import Random

from flagboss.content.clan_wars.catalogue import load_catalogue
from flagboss.exchange.clan_wars.reader import read_tribe
from flagboss.rules.clan_wars import attacks
from flagboss.rules.clan_wars.fight import Setup, opening
from flagboss.rules.clan_wars.game import CLAN_WARS
from flagboss.rules.core.events import Said
from flagboss.rules.core.play import Play

CATALOGUE = load_catalogue()
RICH = ("Waagh earned: 500", "Teef earned: 500")


def tribe(*lines, clan="Goffs"):
    text = "\n".join(("Game: Clan Wars", f"Clan: {clan}", *lines))
    return read_tribe(text.encode(), CATALOGUE, "tribe.txt")


def veterans():
    return (
        tribe(
            "Tribe: Speed Freeks",
            *RICH,
            "Warboss: Big Choppa, Shoota, Kustom Shoota with Shoota, MegaArmor, Kombi with Burna, Venty",
            "3x Ork: Slugga, Cutta",
            "Mekboy: Shokk Attak Gun, Powa Field, Smoky Bullitz, Ammo Runt",
            "Runtherd: Grabba Stikk, Storma, Skanna",
            "Grot: Stubba",
            "Cave Squig",
            "Runtbot: Skatta, Jabba",
            "Boar",
            "Battlewagon: Turret with Traktor Kannon, Glyph Platez, 'Ard Top, Spike Droppa, Nitro Squig",
            "Stikkbomz: 2x Frag, Tinbom",
            clan="Snakebites",
        ),
        tribe(
            "Tribe: Lootaz",
            *RICH,
            "Nob: Blocka, Jabba, Trophy Rakk, Bakkup, Telly-Skope",
            "2x Ork: Rokkit Launcha",
            "Painboy: Slugga",
            "Kommando: Shoota, Bionik Eye",
            "Deff Dread: 2x Powa Klaw, Burna",
            "Deff Copta: Axial with Blasta, Panelz",
            "Trukk: Swivel (left) with Grabba Claw, Fore with Pulsa Rokkit, Stikkbomma",
            "Stikkbomz: Busta",
            clan="Deathskulls",
        ),
    )


class Yard:
    """Fighters go by their names, which must differ between the sides."""

    def __init__(self, ours, theirs, clans=("Goffs", "Bad Moons")):
        tribes = tuple(tribe(*lines, clan=clan) for lines, clan in zip((ours, theirs), clans, strict=True))
        self.play = Play(CLAN_WARS, opening(CATALOGUE, Setup(id="fight", tribes=tribes)), Random(1))

    def __getitem__(self, name):
        return next(each for each in self.play.state.fighters.values() if each.name == name)

    @property
    def asked(self):
        return self.play.request and self.play.request.title

    @property
    def story(self):
        return " ".join(e.text for step in self.play.done for e in step.events if isinstance(e, Said))

    def count(self, token, side=0):
        return self.play.state.count(side, token)

    def answer(self, *answers):
        """An option may be given by its label."""
        for answer in answers:
            labels = {label: key for key, label in getattr(self.play.request, "options", {}).items()}
            self.play.answer(labels.get(answer, answer) if isinstance(answer, str) else answer)

    def do(self, action, who, *answers, **args):
        self.play.act(action, who=self[who].id, **args)
        self.answer(*answers)

    def weapon(self, who, name):
        return next(each for each in self.play.state.weapons(self[who]) if each.name == name)

    def trouble(self, who, name):
        return attacks.trouble(self.play.state, self[who], self.weapon(who, name))

    def shoot(self, who, weapon, at, *answers, **shot):
        slot = self.weapon(who, weapon).slot
        self.do(attacks.shoot, who, *answers, slot=slot, at=self[at].id, shot=attacks.Shot(**shot))

    def melee(self, who, weapon, at, *answers):
        slot = self.weapon(who, weapon).slot if weapon else attacks.BARE_HANDS
        self.do(attacks.melee, who, *answers, slot=slot, at=self[at].id)
