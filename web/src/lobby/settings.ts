// Reads a match's settings, and makes the changed ones that a room's owner sends.
import { create } from "@bufbuild/protobuf";

import { type MatchSettings, type SeatSettings, SeatSettingsSchema } from "../generated/protocol/v1/match_pb";
import type { SeatListing } from "../net/api";

export const HUMAN = "human";
export const LEAST_SEATS = 2;

export function listSeats({ seats }: MatchSettings): SeatListing[] {
  return seats.map((seat, number) => ({
    player: seat.player,
    name: seat.name,
    team: seat.team ?? 0,
    colour: seat.colour ?? number,
    package: seat.package ?? null,
    full_awareness: seat.fullAwareness,
    stopped: null,
  }));
}

/** The server gives a team, a colour and a start to each seat that has none. */
function withSeats(settings: MatchSettings, seats: readonly SeatSettings[]): MatchSettings {
  const hasSides = seats.some(({ team }) => team !== seats[0]?.team);
  return { ...settings, seats: seats.map((seat) => (hasSides ? seat : { ...seat, team: undefined })) };
}

/** Seats for which the map has no room go, and the others start afresh. */
export function withMap(settings: MatchSettings, map: string, mostSeats: number): MatchSettings {
  const seats = settings.seats.slice(0, mostSeats).map((seat) => ({ ...seat, start: undefined }));
  return withSeats({ ...settings, map }, seats);
}

export function withPlayer(settings: MatchSettings, number: number, player: string): MatchSettings {
  const seats = settings.seats.map((seat, at) => {
    const { team, start, colour } = seat;
    return at === number ? create(SeatSettingsSchema, { player, team, start, colour }) : seat;
  });
  return { ...settings, seats };
}

export function withNewSeat(settings: MatchSettings, player: string): MatchSettings {
  return { ...settings, seats: [...settings.seats, create(SeatSettingsSchema, { player })] };
}

export function withoutSeat(settings: MatchSettings, number: number): MatchSettings {
  return withSeats(
    settings,
    settings.seats.filter((_, at) => at !== number),
  );
}
