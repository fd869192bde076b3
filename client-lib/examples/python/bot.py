#!/usr/bin/env python3
"""Plays Frontline on the record feed, against the computer or in a room that exists."""

import argparse
import contextlib
import ctypes
import sys
from pathlib import Path

import frontline
import muster
from strategy import Strategy

TICKS_BETWEEN_THOUGHTS = 30


class Bot:
    def __init__(self, client: muster.Client, libraries: Path | None, last_tick: int | None) -> None:
        self._client = client
        self._libraries = libraries
        self._last_tick = last_tick
        self._seat = muster.NONE
        self._last_order = 0
        self._next_thought = 0
        self._leaving = False

    def _await(self, wanted: int) -> muster.Event:
        for event in self._client.events():
            if event.type == muster.JOINED:
                self._seat = event.joined.seat
            if event.type == wanted:
                return event
        raise muster.Error("the client has left")

    def _leave(self, game: frontline.Game, why: str, tick: int) -> None:
        if not self._leaving:
            seat = game.seats()[self._seat]
            print(f"{why} at tick {tick}: {seat.units_built} units built, {seat.kills} kills")
            self._leaving = True
            self._client.leave()

    def _follow(self, game: frontline.Game, strategy: Strategy, update: muster.Update) -> None:
        game.apply(update.records, update.records_size)
        if self._leaving or update.last:
            return
        self._client.report_checksum(update.tick, game.checksum())
        if self._last_tick is not None and update.tick >= self._last_tick:
            self._leave(game, "Leaving", update.tick)
        # Until the view shows its last orders, it would only give them again.
        elif update.tick >= self._next_thought and update.last_order >= self._last_order:
            self._next_thought = update.tick + TICKS_BETWEEN_THOUGHTS
            for payload in strategy.think():
                self._last_order = self._client.submit(payload)

    def _play(self, game: frontline.Game) -> None:
        snapshot = self._await(muster.SNAPSHOT).snapshot
        game.load(snapshot.keyframe, snapshot.keyframe_size)
        strategy = Strategy(game, self._seat)
        for event in self._client.events():
            if event.type == muster.SNAPSHOT:
                game.load(event.snapshot.keyframe, event.snapshot.keyframe_size)
            elif event.type == muster.UPDATE:
                self._follow(game, strategy, event.update)
            elif event.type == muster.ORDER_REFUSED:
                print(f"Refused: {event.order_refused.text.decode()}")
            elif event.type == muster.ENDED:
                won = event.ended.winner == game.seats()[self._seat].team
                self._leave(game, "Won" if won else "Did not win", event.ended.tick)

    def run(self) -> None:
        launch = self._await(muster.LAUNCH).launch
        message = ctypes.string_at(launch.message, launch.message_size)
        with contextlib.closing(frontline.Game(self._libraries, message)) as game:
            self._play(game)


def configure(options: argparse.Namespace) -> muster.Config:
    config = muster.Config(server=options.server.encode(), role=muster.ROLE_PLAYER, feed=muster.FEED_RECORDS)
    if options.room:
        config.room = options.room.encode()
        return config
    players = [b"human", options.against.encode()]
    seats = [muster.Seat(player=player, team=muster.NONE, start=muster.NONE) for player in players]
    match = muster.Match(map=options.map.encode(), seed=1, seats=(muster.Seat * 2)(*seats), seat_count=2)
    config.create = ctypes.pointer(match)
    return config


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("server", metavar="HOST[:PORT]")
    parser.add_argument("--room", help="take a seat there, instead of making a room")
    parser.add_argument("--map", default="duel")
    parser.add_argument("--against", default="builtin:easy", metavar="PLAYER")
    parser.add_argument("--ticks", type=int, metavar="N", help="leave at this tick")
    parser.add_argument("--libraries", type=Path, metavar="DIR", help="needed unless they are installed")
    options = parser.parse_args()
    try:
        with contextlib.closing(muster.Client(options.libraries, configure(options))) as client:
            Bot(client, options.libraries, options.ticks).run()
    except (muster.Error, OSError) as error:
        sys.exit(f"bot.py: {error}")
    except KeyboardInterrupt:
        sys.exit(1)


if __name__ == "__main__":
    main()
