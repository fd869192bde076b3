// What a view says of the war as a whole: who is allied, where the front runs, and which events are warnings.
import { EventKind } from "../generated/games/frontline/v1/records_pb";
import type { Offer, Point, Sector } from "./rows";

/** The side of a sector. */
export const SECTOR = 512;

/** An edge between two sectors. The first team has the northern or the western one. */
export interface Border {
  readonly from: Point;
  readonly to: Point;
  readonly teams: readonly [number, number];
}

export const isWarning = (kind: EventKind) => kind >= EventKind.RADAR_LOCK && kind <= EventKind.ADVANCE;

export const hasOffered = (offers: readonly Offer[], from: number, to: number) =>
  offers.some(({ fromTeam, toTeam }) => fromTeam === from && toTeam === to);

export function areAllied(offers: readonly Offer[], one: number, other: number): boolean {
  return one === other || (hasOffered(offers, one, other) && hasOffered(offers, other, one));
}

/** The edges between sectors whose owners are enemies. */
export function frontOf({
  sectors,
  offers,
}: {
  sectors: readonly Sector[];
  offers: readonly Offer[];
}): Border[] {
  const owners = new Map(sectors.map(({ column, row, team }) => [`${column} ${row}`, team]));
  return sectors.flatMap(({ column, row, team }) => {
    const southEast = { x: (column + 1) * SECTOR, z: (row + 1) * SECTOR };
    const towards = (east: number, south: number): Border[] => {
      const other = owners.get(`${column + east} ${row + south}`);
      if (other === undefined || areAllied(offers, team, other)) return [];
      return [
        {
          from: { x: (column + east) * SECTOR, z: (row + south) * SECTOR },
          to: southEast,
          teams: [team, other],
        },
      ];
    };
    return [...towards(1, 0), ...towards(0, 1)];
  });
}
