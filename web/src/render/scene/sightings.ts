// What a team knows of without seeing it: radar contacts, and the structures that it saw last.
import type { Contact, Unit, View } from "../../records";
import type { Fog } from "../ground/fog";
import type { Figures } from "./figures";
import type { Follower } from "./playhead";

/** In pixels. */
export const BLIP_RADIUS = 8;
export const BLIP_TINT = 0xff5f6d;

export class Sightings implements Follower {
  /** At the moment drawn. */
  blips: readonly Contact[] = [];
  /** Structures that have passed into the fog, as they were. */
  remembered: readonly Unit[] = [];

  private readonly structures = new Map<number, Unit>();
  private views: readonly [View, View] | undefined;

  constructor(
    /** They must enter a view first. */
    private readonly figures: Figures,
    private readonly fog: Fog,
  ) {}

  restart(): void {
    this.structures.clear();
  }

  enter(earlier: View, later: View): void {
    this.views = [earlier, later];
    const { team, seats } = earlier.legend;
    if (team === undefined) {
      this.remembered = [];
      return;
    }
    this.fog.follow(earlier);
    for (const [id, structure] of this.structures) {
      if (this.fog.sees(structure) || this.figures.find(id)) this.structures.delete(id);
    }
    this.remembered = [...this.structures.values()];
    for (const { unit, look } of this.figures.all) {
      if (look.structure && seats[unit.seat]?.team !== team) this.structures.set(unit.id, { ...unit });
    }
  }

  pose(tick: number): void {
    if (!this.views) return;
    const [earlier, later] = this.views;
    const part = (tick - earlier.tick) / (later.tick - earlier.tick || 1);
    this.blips = earlier.contacts.map(({ id, x, z }) => {
      const next = later.contact(id) ?? later.unit(id) ?? { x, z };
      return { id, x: x + (next.x - x) * part, z: z + (next.z - z) * part };
    });
  }
}
