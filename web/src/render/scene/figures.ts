// Units as they are at the moment drawn, between two views.
import { EventKind, type GameEvent, Posture, UnitRow, type View } from "../../records";
import { turnBetween } from "../angles";
import type { Look } from "../art/atlas";
import type { Follower } from "./playhead";

const AIM_HOLD_TICKS = 75;
const TURRET_TURN_PER_TICK = 0.3;

/** In pixels. A unit shrinks less than the map does, and keeps its rank among larger and smaller ones. */
export function drawnRadius(look: Look, zoom: number): number {
  const least =
    (look.commander ? 8.5 : look.structure ? 3.8 + look.radius * 0.1 : 2.6 + look.radius * 0.24) *
    Math.min(1, 0.6 + 2.2 * zoom);
  return Math.max(least, look.radius * zoom);
}

export class Figure {
  x = 0;
  z = 0;
  altitude = 0;
  heading = 0;
  /** Where its turret points. */
  aim = 0;
  /** It is dead, or inside another. */
  hidden = false;
  hitAt = -Infinity;
  diesAt = Infinity;
  firedAt = -Infinity;
  firedTowards = 0;
  /** Its row in the earlier view. */
  readonly unit = new UnitRow();
  /** Its row in the later view, if it `lasts` until then. */
  readonly next = new UnitRow();
  lasts = false;

  constructor(public look: Look) {}
}

export class Figures implements Follower {
  /** In order of id. */
  all: Figure[] = [];

  private fromTick = 0;
  private toTick = 0;
  private posedAt = 0;

  constructor(private readonly looks: readonly Look[]) {}

  find(id: number): Figure | undefined {
    let low = 0;
    for (let high = this.all.length; low < high;) {
      const middle = (low + high) >>> 1;
      if (this.all[middle]!.unit.id < id) low = middle + 1;
      else high = middle;
    }
    return this.all[low]?.unit.id === id ? this.all[low] : undefined;
  }

  restart(): void {
    this.all = [];
  }

  enter(earlier: View, later: View): void {
    const [known, now, coming] = [this.all, earlier.unitTable, later.unitTable];
    const [count, comingCount] = [now.size, coming.size];
    const all: Figure[] = [];
    const [firstLook] = this.looks;
    for (let row = 0, knownAt = 0, comingAt = 0; firstLook && row < count; row++) {
      const id = now.idAt(row);
      while (knownAt < known.length && known[knownAt]!.unit.id < id) knownAt++;
      while (comingAt < comingCount && coming.idAt(comingAt) < id) comingAt++;
      const isNew = known[knownAt]?.unit.id !== id;
      const figure = isNew ? new Figure(firstLook) : known[knownAt]!;
      const { unit } = figure;
      const healthBefore = unit.health;
      unit.read(id, now.cells, row * now.stride + 1);
      const look = this.looks[unit.type];
      if (!look) continue;
      if (isNew) figure.aim = unit.heading;
      if (unit.health < healthBefore) figure.hitAt = earlier.tick;
      figure.look = look;
      figure.diesAt = Infinity;
      figure.lasts = comingAt < comingCount && coming.idAt(comingAt) === id;
      if (figure.lasts) figure.next.read(id, coming.cells, comingAt * coming.stride + 1);
      all.push(figure);
    }
    this.all = all;
    [this.fromTick, this.toTick] = [earlier.tick, later.tick];
  }

  happen(event: GameEvent): void {
    if (event.kind !== EventKind.DEATH && event.kind !== EventKind.LAUNCH) return;
    const figure = this.find(event.unit);
    if (!figure) return;
    if (event.kind === EventKind.DEATH) figure.diesAt = event.tick;
    else if (event.velocityX !== 0 || event.velocityZ !== 0) {
      this.aim(event.unit, Math.atan2(event.velocityZ, event.velocityX), event.tick);
    }
  }

  aim(id: number, towards: number, tick: number): void {
    const figure = this.find(id);
    if (!figure) return;
    figure.firedTowards = towards;
    figure.firedAt = tick;
  }

  pose(tick: number): void {
    const elapsed = tick - this.fromTick;
    const part = elapsed / (this.toTick - this.fromTick || 1);
    const swing = Math.min(1, Math.abs(tick - this.posedAt) * TURRET_TURN_PER_TICK);
    this.posedAt = tick;
    for (const figure of this.all) {
      const { unit, next, look } = figure;
      figure.hidden = unit.posture === Posture.CARRIED || tick >= figure.diesAt;
      if (figure.lasts && next.posture !== Posture.CARRIED) {
        figure.x = unit.x + (next.x - unit.x) * part;
        figure.z = unit.z + (next.z - unit.z) * part;
        figure.altitude = unit.altitude + (next.altitude - unit.altitude) * part;
        figure.heading = unit.heading + turnBetween(unit.heading, next.heading) * part;
      } else {
        figure.x = unit.x + unit.velocityX * elapsed;
        figure.z = unit.z + unit.velocityZ * elapsed;
        figure.altitude = unit.altitude;
        figure.heading = unit.heading;
      }
      const engaged = tick - figure.firedAt < AIM_HOLD_TICKS;
      if (engaged) figure.aim += turnBetween(figure.aim, figure.firedTowards) * swing;
      else if (!look.structure) figure.aim += turnBetween(figure.aim, figure.heading) * swing;
    }
  }
}
