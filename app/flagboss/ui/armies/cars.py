"""A train's cars, put in order on its picture."""

from collections.abc import Callable
from functools import partial

from flagboss.content.model.datacards import Car
from flagboss.content.model.library import Content
from flagboss.rules.core.words import many
from flagboss.rules.epic.army import BATTLECARS, Fit, battlecar_cards, with_more_cars
from flagboss.rules.epic.army.fit_rules import fit_faults, train_lengths
from flagboss.ui.armies.captions import weapon_caption
from flagboss.ui.armies.portraits import side_view
from flagboss.views.nodes import Button, Column, Grid, Grow, Node, Panel, Row, Text, section

LEAST_CAR = 110


class Cars:
    def __init__(self, content: Content, fit: Fit, change: Callable[..., None]) -> None:
        self.content, self.change = content, change
        self.datacard = content.datacards[fit.datacard]
        self.chosen = 0

    def picture(self, fit: Fit, width: int, height: int) -> Node:
        names = {car.unit: car.name for car in self.datacard.cars}
        tone = self.content.race(self.content.units[self.datacard.unit].race).colour
        # Few to a line, and so large, where there is the height for several lines.
        across = (
            2 if len(fit.cars) < 2 else 3 if height > 450 or len(fit.cars) < 3 else min(len(fit.cars) + 1, 8)
        )
        across = min(across, max(width // LEAST_CAR, 2))
        tall = min(width // across, 260)
        label = Panel(Text("Engine", "strong", "quiet", align="centre"), fill="", pad=16)
        engine = Column(side_view(self.datacard.unit, tone, tall), label, gap=2)
        cars = []
        for place, car in enumerate(fit.cars):
            choose, name = partial(self._choose, place), names.get(car, car)
            button = Button(name, name=f"Car {place + 1}: {name}", on=place == self.chosen, on_tap=choose)
            drawing = side_view(car, tone, tall)
            drawing.on_tap, drawing.name = choose, f"Picture of car {place + 1}"
            cars.append(Column(drawing, Panel(button, fill="", pad=3), gap=2))
        return Column(
            section("Battlecars", Row(Grow(self._length(fit, cars)) for cars in train_lengths(self.content))),
            Grid(engine, cars, least=60, most=across, gap=0),
            gap=24,
        )

    def options(self, fit: Fit) -> Node:
        if not fit.cars:
            return Text("Choose how many cars it pulls.", tone="quiet")
        place = self.chosen = min(self.chosen, len(fit.cars) - 1)
        moves = (
            Button(label, icon=icon, enabled=0 <= to < len(fit.cars), on_tap=partial(self._swap, fit, to))
            for label, icon, to in (("Move forward", "back", place - 1), ("Move back", "next", place + 1))
        )
        return Column(
            Text(f"Car {place + 1}", "heading"),
            Grid((self._option(fit, car) for car in self.datacard.cars), least=340),
            len(fit.cars) > 1 and Row(map(Grow, moves)),
        )

    def _length(self, fit: Fit, cars: int) -> Node:
        train = with_more_cars(
            self.content, fit.model_copy(update={"cars": fit.cars[:cars]}), cars - len(fit.cars)
        )
        cards, card = battlecar_cards(self.content, train), self.content.cards[BATTLECARS]
        cost = f"+{cards * card.points}{card.mark('points')}, {many(cards, 'support card')}"
        return Button(
            many(cars, "car"),
            sub=cost if cards else "Comes with the engine",
            on=cars == len(fit.cars),
            on_tap=partial(self.change, cars=train.cars),
        )

    def _option(self, fit: Fit, car: Car) -> Node:
        weapons = [self.content.weapons[each] for each in self.content.units[car.unit].weapons[:1]]
        about = [f"{weapon.name}: {weapon_caption(weapon)}" for weapon in weapons]
        about += [f"Carries {self.content.cards[car.crew].name}"] if car.crew else []
        return Button(
            car.name,
            name=f"Make it a {car.name} car",
            sub=". ".join(about),
            left=True,
            on=fit.cars[self.chosen] == car.unit,
            on_tap=partial(self._make, fit, car.unit),
        )

    def _choose(self, place: int) -> None:
        self.chosen = place

    def _make(self, fit: Fit, unit: str) -> None:
        """Changes a car's type.

        Where one more of that type would break the rules, it changes places with the last that is.
        """
        cars = list(fit.cars)
        old, cars[self.chosen] = cars[self.chosen], unit
        faults = fit_faults(self.content, fit.model_copy(update={"cars": tuple(cars)}))
        if unit in fit.cars and old != unit and any(fault.rule == "car-types" for fault in faults):
            cars[max(place for place, each in enumerate(fit.cars) if each == unit)] = old
        self.change(cars=tuple(cars))
        self.chosen = min(self.chosen + 1, len(cars) - 1)

    def _swap(self, fit: Fit, to: int) -> None:
        cars = list(fit.cars)
        cars[self.chosen], cars[to] = cars[to], cars[self.chosen]
        self.change(cars=tuple(cars))
        self.chosen = to
