"""How the app looks."""

from functools import partial

from flagboss.ui.window.places import Tour
from flagboss.ui.window.shell import Screen
from flagboss.views.nodes import Button, Column, Flow, Grid, Node, Panel, Text, choices, section

SETTINGS = {
    "theme": ("Theme", {"": "Dark", "light": "Light"}),
    "text-size": ("Text size", {"small": "Small", "": "Usual", "large": "Large", "largest": "Largest"}),
    "odds": ("Odds", {"": "Shown", "off": "Hidden"}),
    "source-marks": ("Source marks", {"": "Shown", "off": "Hidden"}),
    "flashes": ("Flash for a hit, fire or kill", {"": "On", "off": "Off"}),
}


class SettingsScreen(Screen):
    widest = 760

    def title(self) -> str:
        return "Settings"

    def change(self, name: str, value: str) -> None:
        self.shell.store.set_setting(name, value)
        self.shell.apply_theme()

    def body(self) -> Node:
        shell = self.shell
        full = Button("Full screen", icon="expand", on=shell.isFullScreen(), on_tap=shell.toggle_full_screen)
        groups = {
            title: choices(options, shell.store.setting(name), partial(self.change, name), title)
            for name, (title, options) in SETTINGS.items()
        }
        groups["Window"] = [full]
        groups["Help"] = [Button("Take the tour", icon="eye", on_tap=partial(shell.go, Tour()))]
        return Column(
            Grid(
                (Panel(section(title, Flow(each))) for title, each in groups.items()),
                Panel(section("Your data is kept in", Text(str(shell.store.folder.resolve())))),
                least=340,
                most=2,
            ),
            Text("Flagboss is an unofficial aid. You need the rulebook to play.", tone="quiet"),
            gap=20,
        )
