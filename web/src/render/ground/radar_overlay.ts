// Draws each team's radar coverage: the stronger the colour the lower it sees, and hatched behind hills.
import type { Scenery } from "../../generated/games/frontline/v1/scenery_pb";
import { Posture, type Unit } from "../../records";
import { ink } from "../gl/sprite_batch";
import type { Stage } from "../gl/stage";
import type { Sides } from "../sides";
import { type Coverage, PATCH, type Radar, radarKey, RadarMap } from "./radar_coverage";
import type { Terrain } from "./terrain";

const opacityOf = (floor: number) => 0.06 + 0.15 * Math.exp(-floor / 160);

export class RadarOverlay {
  private readonly map: RadarMap;
  private units: readonly Unit[] | undefined;
  private byTeam = new Map<number, { key: string; coverage: Coverage }>();

  constructor(
    private readonly scenery: Scenery,
    terrain: Terrain,
    private readonly sides: Sides,
  ) {
    this.map = new RadarMap(terrain);
  }

  draw(stage: Stage, units: readonly Unit[]): void {
    if (units !== this.units) this.survey(units);
    for (const [team, { coverage }] of this.byTeam)
      this.drawCoverage(stage, coverage, this.sides.teamTint(team));
  }

  private survey(units: readonly Unit[]): void {
    this.units = units;
    const radars = new Map<number, Radar[]>();
    for (const { x, z, type, seat, built, posture } of units) {
      const { radarPatches: patches = 0, radarFloor: floor = 0 } = this.scenery.unitTypes[type] ?? {};
      const team = this.sides.teams[seat];
      if (patches === 0 || team === undefined || built < 1 || posture === Posture.CARRIED) continue;
      if (!radars.has(team)) radars.set(team, []);
      radars.get(team)?.push({ x, z, patches, floor });
    }
    const before = this.byTeam;
    this.byTeam = new Map();
    for (const [team, own] of radars) {
      const key = own.map(radarKey).join();
      const known = before.get(team);
      this.byTeam.set(team, known?.key === key ? known : { key, coverage: this.map.cover(own) });
    }
  }

  private drawCoverage(stage: Stage, { floors, shadowed }: Coverage, tint: number): void {
    const { columns, rows } = this.map;
    const { low } = stage;
    const side = PATCH * stage.zoom;
    const floorAt = (column: number, row: number) =>
      column < 0 || row < 0 || column >= columns || row >= rows ? Infinity : floors[row * columns + column]!;
    const border = ink(tint, 0.8);
    floors.forEach((floor, at) => {
      if (floor === Infinity) return;
      const [column, row] = [at % columns, Math.floor(at / columns)];
      const [x, y] = [stage.screenX(column * PATCH), stage.screenY(row * PATCH)];
      if (!stage.shows(x, y, side)) return;
      low.rectangle(x, y, side, side, ink(tint, opacityOf(floor) * (shadowed[at] ? 0.4 : 1)));
      if (shadowed[at])
        low.put(stage.atlas.symbols.hatching, x + side / 2, y + side / 2, side / 2, ink(tint, 0.5));
      if (floorAt(column, row - 1) === Infinity) low.rectangle(x, y, side, 1.5, border);
      if (floorAt(column, row + 1) === Infinity) low.rectangle(x, y + side - 1.5, side, 1.5, border);
      if (floorAt(column - 1, row) === Infinity) low.rectangle(x, y, 1.5, side, border);
      if (floorAt(column + 1, row) === Infinity) low.rectangle(x + side - 1.5, y, 1.5, side, border);
    });
  }
}
