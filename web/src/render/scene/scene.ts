// Everything of the match that is drawn, as it stands at one moment. It knows nothing of the screen.
import type { Look } from "../art/atlas";
import { Fog } from "../ground/fog";
import type { Terrain } from "../ground/terrain";
import type { Sides } from "../sides";
import { Bursts } from "./bursts";
import { Figures } from "./figures";
import { Flights } from "./flights";
import { Front } from "./front";
import { Playhead } from "./playhead";
import { Sightings } from "./sightings";
import { Warnings } from "./warnings";

export class Scene {
  readonly fog: Fog;
  readonly figures: Figures;
  readonly sightings: Sightings;
  readonly flights: Flights;
  readonly bursts: Bursts;
  readonly front = new Front();
  readonly warnings = new Warnings();
  readonly playhead: Playhead;

  constructor(
    readonly terrain: Terrain,
    readonly looks: readonly Look[],
    readonly sides: Sides,
  ) {
    this.fog = new Fog(terrain.size);
    this.figures = new Figures(looks);
    this.sightings = new Sightings(this.figures, this.fog);
    this.flights = new Flights((launch, landing) =>
      this.figures.aim(launch.unit, Math.atan2(landing.z - launch.z, landing.x - launch.x), launch.tick),
    );
    this.bursts = new Bursts(looks, (x, z) => terrain.heightAt(x, z));
    this.playhead = new Playhead([
      this.figures,
      this.sightings,
      this.flights,
      this.bursts,
      this.front,
      this.warnings,
    ]);
  }

  get tick(): number {
    return this.playhead.tick;
  }

  /** Whether the view is a team's. */
  get fogged(): boolean {
    return this.playhead.earlier?.legend.team !== undefined;
  }

  /** Returns whether anything may look different. */
  advance(tick: number): boolean {
    if (!this.playhead.advance(tick)) return false;
    for (const part of [this.figures, this.sightings, this.flights, this.bursts, this.warnings])
      part.pose(this.tick);
    return true;
  }
}
