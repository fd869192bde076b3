// The short-lived effects that events leave. They age by ticks, so they keep pace with the match and its pauses.
import { EventKind, type GameEvent, type Point, type View, type Weapon } from "../../records";
import type { Look } from "../art/atlas";
import type { Follower } from "./playhead";

export const LIFE_TICKS = {
  flash: 4,
  spark: 6,
  puff: 20,
  blast: 26,
  wreckage: 60,
  splash: 24,
  finished: 24,
  scorch: 1800,
};
export type BurstKind = keyof typeof LIFE_TICKS;

const MAX_BURSTS = 2500;
const MAX_SCORCHES = 400;
/** A smaller blast is only a spark, and one of twice this marks the ground. */
const BLAST_RADIUS = 8;
/** A blast higher than this above the surface is in the air. */
const NEAR_SURFACE = 12;

export interface Burst extends Point {
  readonly kind: BurstKind;
  readonly tick: number;
  readonly radius: number;
  readonly seat: number;
  readonly seed: number;
}

export class Bursts implements Follower {
  active: Burst[] = [];
  scorches: Burst[] = [];

  private weapons: readonly Weapon[] = [];

  constructor(
    private readonly looks: readonly Look[],
    private readonly heightAt: (x: number, z: number) => number,
  ) {}

  restart(): void {
    this.active = [];
    this.scorches = [];
  }

  enter(earlier: View): void {
    this.weapons = earlier.legend.weapons;
  }

  happen(event: GameEvent): void {
    switch (event.kind) {
      case EventKind.LAUNCH:
        return this.add("flash", event, 3 + Math.sqrt(this.weapons[event.type]?.damage ?? 0) * 0.6);
      case EventKind.DETONATION:
        return this.detonate(event, this.weapons[event.type]?.splash ?? 0);
      case EventKind.FIZZLE:
        if (this.weapons[event.type]?.kind === "missile") this.add("puff", event, 8);
        return;
      case EventKind.DEATH: {
        const radius = this.looks[event.type]?.radius ?? 0;
        this.add("wreckage", event, radius * (this.looks[event.type]?.commander ? 7 : 1.9));
        return this.markSurface(event, radius * 1.7);
      }
      case EventKind.FINISHED:
        return this.add("finished", event, (this.looks[event.type]?.radius ?? 0) * 2);
      default:
    }
  }

  pose(tick: number): void {
    this.active = this.active
      .filter((burst) => tick - burst.tick < LIFE_TICKS[burst.kind])
      .slice(-MAX_BURSTS);
    this.scorches = this.scorches
      .filter((burst) => tick - burst.tick < LIFE_TICKS.scorch)
      .slice(-MAX_SCORCHES);
  }

  private detonate(event: GameEvent, splash: number): void {
    if (splash < BLAST_RADIUS) return this.add("spark", event, 4);
    const airburst = event.y > Math.max(0, this.heightAt(event.x, event.z)) + 4 * NEAR_SURFACE;
    this.add("blast", event, airburst ? splash / 2 : splash + 3);
    if (splash >= 2 * BLAST_RADIUS) this.markSurface(event, splash * 0.7);
  }

  private markSurface(event: GameEvent, radius: number): void {
    const height = this.heightAt(event.x, event.z);
    if (event.y <= Math.max(0, height) + NEAR_SURFACE)
      this.add(height < 0 ? "splash" : "scorch", event, radius);
  }

  private add(kind: BurstKind, { x, z, tick, seat, round, unit }: GameEvent, radius: number): void {
    (kind === "scorch" ? this.scorches : this.active).push({
      kind,
      x,
      z,
      tick,
      radius,
      seat,
      seed: tick + round + unit,
    });
  }
}
