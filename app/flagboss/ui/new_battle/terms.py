"""Choosing the rules, the VP to win, the objectives and a turn limit for one game."""

from collections.abc import Iterator
from functools import partial

from flagboss.content.model.figures import SOURCE_KEY
from flagboss.content.model.library import NETEPIC, Content
from flagboss.content.scenarios.model import MOST_OBJECTIVES, Scenario
from flagboss.rules.epic.battle.score import usual_vp_to_win
from flagboss.rules.epic.battle.setup import MOST_TURNS, MOST_VP, USUAL_TERMS, Terms
from flagboss.views.nodes import Button, Column, Flow, Node, Stepper, Text, choices, section

NETEPIC_CHANGES = (
    "Its shields, initiative ties and shots that need 7, heat in the end phase, "
    "and templates for the Colossus and Leviathan."
)
VP_STEP = 5
FIRST_LIMIT = 4
"""The turn limit that one tap gives."""


class TermsPicker:
    def __init__(self) -> None:
        self.terms = USUAL_TERMS

    def under(self, scenario: Scenario | None) -> Terms:
        """Without the figures that the scenario settles."""
        return self.terms.model_copy(update=dict.fromkeys(_settled_by(scenario)))

    def node(self, content: Content, points: int, scenario: Scenario | None) -> Node:
        """`points` is the size of the larger side."""
        settled = _settled_by(scenario)
        reset = partial(setattr, self, "terms", USUAL_TERMS)
        return section(
            "This game",
            self._rules(content),
            (row for figure, row in self._rows(content, points) if figure not in settled),
            Text(self._summary(scenario), "small", "quiet"),
            self.under(scenario) != USUAL_TERMS and Flow(Button("Usual terms", icon="undo", on_tap=reset)),
            Text(SOURCE_KEY, "tiny", "quiet"),
        )

    def _rules(self, content: Content) -> Node:
        usual = content.plays(NETEPIC)
        netepic = usual if self.terms.netepic is None else self.terms.netepic

        def play_by(chosen: bool) -> None:
            self.terms = self.terms.model_copy(update={"netepic": None if chosen == usual else chosen})

        books = choices({False: "1992 rules", True: "NetEpic 5.0"}, netepic, play_by, "Rules")
        return Column(Flow(books, gap=4), netepic and Text(NETEPIC_CHANGES, "small", "quiet"), gap=4)

    def _rows(self, content: Content, points: int) -> Iterator[tuple[str, Node]]:
        terms, usual_vp = self.terms, usual_vp_to_win(content, points)
        vp = usual_vp if terms.vp_to_win is None else terms.vp_to_win
        mark = content.core["victory-vp"].mark("value") if terms.vp_to_win is None else ""
        step = partial(self._step, "vp_to_win", vp, usual_vp, VP_STEP, MOST_VP)
        yield "vp_to_win", Stepper("VP to win", f"{vp}{mark}" if vp else "None", step, digits=4)
        usual = content.core["objectives"]
        objectives = usual.value if terms.objectives is None else terms.objectives
        mark = usual.mark("value") if terms.objectives is None else ""
        step = partial(self._step, "objectives", objectives, usual.value, 1, MOST_OBJECTIVES)
        yield "objectives", Stepper("Objectives", f"{objectives}{mark}", step, digits=4)
        yield "turns", Stepper("Turn limit", terms.turns or "None", self._step_turns, digits=4)

    def _summary(self, scenario: Scenario | None) -> str:
        if scenario and _settled_by(scenario):
            return f"{scenario.name} settles the rest."
        turns, target = self.terms.turns, self.terms.vp_to_win != 0
        if turns and target:
            return f"If neither side has the VP after turn {turns}, the higher score wins."
        if turns:
            return f"The higher score after turn {turns} wins."
        return "The first side to have the VP as a turn ends wins." if target else "Play until you stop."

    def _step(self, figure: str, now: int, usual: int, step: int, most: int, by: int) -> None:
        value = min(max(now + by * step, 0), most)
        self.terms = self.terms.model_copy(update={figure: None if value == usual else value})

    def _step_turns(self, by: int) -> None:
        if self.terms.turns or by > 0:
            turns = min(self.terms.turns + by, MOST_TURNS) if self.terms.turns else FIRST_LIMIT
            self.terms = self.terms.model_copy(update={"turns": turns or None})


def _settled_by(scenario: Scenario | None) -> set[str]:
    """The fields of `Terms` that a scenario has its own rules for."""
    if not scenario:
        return set()
    settled = {
        "vp_to_win": scenario.by_objectives or scenario.length,
        "objectives": scenario.objectives,
        "turns": scenario.length,
    }
    return {figure for figure, rule in settled.items() if rule}
