// Rounds in flight at the moment drawn, and the smoke that missiles leave.
import { EventKind, type GameEvent, type Point, type Round, type View, type Weapon } from "../../records";
import { beginsRound, isOfRound, roundAfter } from "../../records/events";
import type { Follower } from "./playhead";

export const TRAIL_TICKS = 36;
const TRAIL_STEP_TICKS = 3;
const MAX_TRAILS = 600;

export interface Flight {
  round: Round;
  readonly weapon: Weapon;
  /** Its launch, unless that was not seen. */
  readonly launch: GameEvent | undefined;
  trail: Puff[] | undefined;
}

export interface Puff extends Point {
  readonly tick: number;
}

export function placeAt(round: Round, weapon: Weapon, tick: number): Point & { y: number } {
  const ticks = Math.max(0, tick - round.since);
  return {
    x: round.x + ticks * round.velocityX,
    z: round.z + ticks * round.velocityZ,
    y: round.y + ticks * round.velocityY - ((ticks * (ticks - 1)) / 2) * weapon.gravity,
  };
}

export class Flights implements Follower {
  flying = new Map<number, Flight>();
  /** Each is oldest first, and may outlive its missile. */
  trails: Puff[][] = [];

  private view: View | undefined;

  /** `onShell` hears where a launcher's shell will land, since a shell has no velocity to tell by. */
  constructor(private readonly onShell: (launch: GameEvent, landing: Point) => void) {}

  restart(): void {
    this.flying.clear();
    this.trails = [];
    this.view = undefined;
  }

  enter(earlier: View): void {
    if (earlier === this.view) return;
    // Another keyframe may number its rounds afresh.
    const before = earlier.legend === this.view?.legend ? this.flying : undefined;
    this.view = earlier;
    this.flying = new Map();
    for (const round of earlier.rounds) {
      const known = before?.get(round.id);
      const weapon = earlier.legend.weapons[round.weapon]!;
      this.flying.set(round.id, { round, weapon, launch: known?.launch, trail: known?.trail });
    }
  }

  happen(event: GameEvent): void {
    const weapon = this.view?.legend.weapons[event.type];
    if (!isOfRound(event.kind) || event.round === 0 || !weapon) return;
    if (beginsRound(event.kind)) {
      const launch = event.kind === EventKind.LAUNCH ? event : undefined;
      this.flying.set(event.round, { round: roundAfter(event), weapon, launch, trail: undefined });
      return;
    }
    const flight = this.flying.get(event.round);
    if (!flight) return;
    if (event.kind === EventKind.STEER) {
      flight.round = roundAfter(event);
      if (weapon.kind === "shell" && flight.launch) this.onShell(flight.launch, event);
      return;
    }
    if (event.kind !== EventKind.LOST) flight.trail?.push(event);
    this.flying.delete(event.round);
  }

  pose(tick: number): void {
    this.trails = this.trails.filter((trail) => tick - trail.at(-1)!.tick < TRAIL_TICKS);
    for (const flight of this.flying.values()) {
      const { round, weapon, trail } = flight;
      if (weapon.kind !== "missile") continue;
      if (trail && tick - trail.at(-1)!.tick < TRAIL_TICKS) {
        if (tick - trail.at(-1)!.tick >= TRAIL_STEP_TICKS)
          trail.push({ ...placeAt(round, weapon, tick), tick });
        if (tick - trail[0]!.tick > TRAIL_TICKS + TRAIL_STEP_TICKS) trail.shift();
      } else if (this.trails.length < MAX_TRAILS) {
        // It starts with what is known of the path so far, which matters after a seek and at high speeds.
        const since = Math.max(round.since, tick - TRAIL_TICKS / 2);
        flight.trail = [{ ...placeAt(round, weapon, since), tick: since }];
        this.trails.push(flight.trail);
      }
    }
  }
}
