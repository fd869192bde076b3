// An update's events, and what they do to the table of rounds.
import { EventKind, type Events } from "../generated/games/frontline/v1/records_pb";
import { optional, roundVelocity } from "./layouts";
import type { Legend } from "./legend";
import {
  MAX_COORDINATE,
  MAX_EVENT_KIND,
  MAX_EVENTS,
  RecordsRefused,
  ROUND_VELOCITY_STEPS,
  STEPS_PER_UNIT,
} from "./limits";
import type { GameEvent, Round } from "./rows";
import { Differences, Table } from "./table";

const WIDTH = 15;
const COORDINATES = [2, 3, 4, 8, 9, 10];

export const isOfRound = (kind: EventKind) => kind <= EventKind.LOST;
export const beginsRound = (kind: EventKind) => kind === EventKind.LAUNCH || kind === EventKind.SIGHTED;

function readEvent(kind: EventKind, cells: Int32Array): GameEvent {
  return {
    kind,
    tick: cells[0]! >>> 0,
    round: cells[1]! >>> 0,
    x: cells[2]! / STEPS_PER_UNIT,
    z: cells[3]! / STEPS_PER_UNIT,
    y: cells[4]! / STEPS_PER_UNIT,
    seat: cells[5]!,
    type: cells[6]!,
    unit: cells[7]! >>> 0,
    velocityX: roundVelocity(cells, 8),
    velocityZ: roundVelocity(cells, 9),
    velocityY: roundVelocity(cells, 10),
    due: cells[11]!,
    killer: optional(cells[12]!),
    clock: cells[13]!,
    above: cells[14] === 1,
  };
}

function isInLegend({ kind, type, seat, killer = 0 }: GameEvent, legend: Legend): boolean {
  const types = isOfRound(kind) ? legend.weapons : legend.unitTypes;
  const isSeat = (number: number) => number >= 0 && number <= legend.seats.length;
  const typeless = kind === EventKind.DECOY || kind === EventKind.LASER_BOMB;
  return (typeless || (type >= 0 && type < types.length)) && isSeat(seat) && isSeat(killer);
}

/** The events of the ticks after `fromTick` up to `toTick`, less those of kinds that this reader does not know. */
export function readEvents(
  wire: Events | undefined,
  fromTick: number,
  toTick: number,
  legend: Legend,
): GameEvent[] {
  if (!wire) return [];
  if (wire.kinds.length > MAX_EVENTS) throw new RecordsRefused("the records have too many events");
  if (wire.masks.length !== wire.kinds.length) throw new RecordsRefused("an event has no mask or no kind");
  const differences = new Differences(wire.differences);
  const lastOfKind: Int32Array[] = [];
  const events: GameEvent[] = [];
  let earliest = fromTick + 1;
  wire.kinds.forEach((kind, index) => {
    if (kind > MAX_EVENT_KIND) throw new RecordsRefused(`an event is of kind ${kind}`);
    const cells = (lastOfKind[kind] ??= new Int32Array(WIDTH).fill(toTick, 0, 1));
    differences.addTo(cells, 0, WIDTH, wire.masks[index]!);
    if (!(kind in EventKind)) return;
    const event = readEvent(kind, cells);
    if (event.tick < earliest || event.tick > toTick) throw new RecordsRefused("an event is out of its time");
    if (COORDINATES.some((column) => Math.abs(cells[column]!) > MAX_COORDINATE)) {
      throw new RecordsRefused("an event is too far away or too fast");
    }
    if (!isInLegend(event, legend)) throw new RecordsRefused("an event names what is not in the legend");
    earliest = event.tick;
    events.push(event);
  });
  differences.finish();
  return events;
}

/** The round that a launch, a sighting or a steer leaves in flight. */
export function roundAfter(event: GameEvent): Round {
  const { x, z, y, velocityX, velocityZ, velocityY, seat, due } = event;
  // A round flies during the tick of its launch, so it was at the muzzle when the tick before ended.
  const since = event.kind === EventKind.LAUNCH ? event.tick - 1 : event.tick;
  return { id: event.round, since, x, z, y, velocityX, velocityZ, velocityY, weapon: event.type, seat, due };
}

function cellsOf(round: Round): number[] {
  const place = [round.x, round.z, round.y].map((length) => length * STEPS_PER_UNIT);
  const velocity = [round.velocityX, round.velocityZ, round.velocityY].map((v) => v * ROUND_VELOCITY_STEPS);
  return [round.id, round.since, ...place, ...velocity, round.weapon, round.seat, round.due];
}

export function followRounds(table: Table<Round>, events: readonly GameEvent[]): Table<Round> {
  const ofRounds = events.filter((event) => isOfRound(event.kind) && event.round !== 0);
  if (ofRounds.length === 0) return table;
  const { stride } = table;
  // A number is where an untouched round lies in the old cells.
  const flying = new Map<number, number | Round>();
  for (let at = 0; at < table.cells.length; at += stride) flying.set(table.cells[at]! >>> 0, at);
  for (const event of ofRounds) {
    const begins = beginsRound(event.kind);
    if (flying.has(event.round) === begins) {
      throw new RecordsRefused(`round ${event.round} ${begins ? "begins twice" : "is not in flight"}`);
    }
    if (begins || event.kind === EventKind.STEER) flying.set(event.round, roundAfter(event));
    else flying.delete(event.round);
  }
  const cells = new Int32Array(flying.size * stride);
  Uint32Array.from(flying.keys())
    .sort()
    .forEach((id, row) => {
      const round = flying.get(id)!;
      if (typeof round !== "number") cells.set(cellsOf(round), row * stride);
      else for (let cell = 0; cell < stride; cell++) cells[row * stride + cell] = table.cells[round + cell]!;
    });
  return new Table(table.layout, cells);
}
