"""Makes the screen for each place."""

from flagboss.startup import late
from flagboss.ui.window.places import ChooseFile, NewBattle, NextBattle, Place, RecentlyDeleted, Tour
from flagboss.ui.window.shell import Screen, Shell


def screen_for(shell: Shell, place: Place) -> Screen:
    match place:
        case NewBattle(army):
            return late.NewBattleScreen(shell, army)
        case NextBattle(campaign, sides):
            screen = late.NewBattleScreen(shell)
            screen.fill_in(campaign, sides)
            return screen
        case ChooseFile():
            return late.FileChooserScreen(shell, place)
        case Tour():
            return late.TourScreen(shell)
        case RecentlyDeleted():
            return late.RecentlyDeletedScreen(shell)
