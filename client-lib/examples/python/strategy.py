"""Builds up an economy and a factory, and sends its tanks out in waves."""

import itertools
import math
from collections.abc import Iterator

from frontline import ATTACK_MOVE, BUILD, FINISHED, IDLE, PRODUCE, WORLD_UNIT, Game, Point, Unit

OPENING = ["extractor", "solar_plant", "extractor", "vehicle_factory", "extractor", "solar_plant"]
AFTERWARDS = ["extractor", "solar_plant", "extractor", "gun_tower", "vehicle_factory"]
WAVE = 4
CELL = 16 * WORLD_UNIT
PLOT = 10 * CELL
HOME_REACH = 1300 * WORLD_UNIT


def distance(a: Point, b: Point) -> float:
    return math.dist((a.x, a.z), (b.x, b.z))


class Strategy:
    def __init__(self, game: Game, seat: int) -> None:
        self._game = game
        self._seat = seat
        self._home: Point = game.seats()[seat].start
        self._plan = itertools.chain(OPENING, itertools.cycle(AFTERWARDS))
        spots = sorted(game.metal_spots(), key=lambda spot: distance(spot, self._home))
        self._spots = (spot for spot in spots if distance(spot, self._home) < HOME_REACH)
        self._plots = self._find_plots(spots)
        self._waves = 0

    def _find_plots(self, spots: list[Point]) -> Iterator[Point]:
        """Squares of open land round the start, the nearest first. They leave lanes between them."""
        steps = range(-5 * PLOT, 6 * PLOT, PLOT)
        plots = [Point(self._home.x + east, self._home.z + south) for east in steps for south in steps]
        cells = list(itertools.product(range(-3 * CELL, 4 * CELL, CELL), repeat=2))
        for plot in sorted(plots, key=lambda plot: distance(plot, self._home)):
            clear = all(distance(plot, taken) > PLOT / 2 for taken in [self._home, *spots])
            if clear and all(self._game.is_open_land(plot.x + x, plot.z + z) for x, z in cells):
                yield plot

    def _idle(self, units: list[Unit], name: str) -> list[Unit]:
        wanted = (self._seat, self._game.type_named(name), FINISHED, IDLE)
        return [unit for unit in units if (unit.seat, unit.type, unit.built, unit.verb) == wanted]

    def _build(self, commander: Unit) -> Iterator[bytes]:
        name = next(self._plan)
        place = next(self._spots if name == "extractor" else self._plots, None)
        if place is not None:
            print(f"Building: {name}")
            yield self._game.encode(BUILD, [commander], type=self._game.type_named(name), place=place)

    def _target(self, units: list[Unit], wave: list[Unit]) -> Point:
        """The nearest enemy in sight, or else an enemy's start or a metal spot, by turns."""
        game = self._game
        seats = enumerate(game.seats())
        enemies = {index: seat for index, seat in seats if not game.allied(self._seat, index)}
        seen: list[Point] = [unit.place for unit in units if unit.seat in enemies]
        if seen:
            return min(seen, key=lambda place: distance(place, wave[0].place))
        starts: list[Point] = [seat.start for seat in enemies.values()]
        unvisited = [start for start in starts if distance(start, wave[0].place) > 2 * PLOT]
        places = unvisited or game.metal_spots() or [self._home]
        return places[self._waves % len(places)]

    def think(self) -> Iterator[bytes]:
        """The payloads of its orders."""
        units = self._game.units()
        for commander in self._idle(units, "commander"):
            yield from self._build(commander)
        if factories := self._idle(units, "vehicle_factory"):
            yield self._game.encode(PRODUCE, factories, type=self._game.type_named("tank"), count=2)
        if len(wave := self._idle(units, "tank")) >= WAVE:
            print(f"Attacking with {len(wave)} tanks")
            self._waves += 1
            yield self._game.encode(ATTACK_MOVE, wave, place=self._target(units, wave))
