// Reads a match's settings, and makes the changed ones that a room's owner sends.
import { create } from "@bufbuild/protobuf";

import { isSide } from "../app/wording";
import {
  type MatchSettings,
  OptionSchema,
  type SeatSettings,
  SeatSettingsSchema,
} from "../generated/protocol/v1/match_pb";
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

/** Without a mission's own sides, which the server seats after them. */
export const playersOf = ({ seats }: MatchSettings) => seats.filter((seat) => !isSide(seat));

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

/** Seats for which it has no room go. With no mission, it is a skirmish on the usual map. */
export function withMission(settings: MatchSettings, mission: string, mostSeats: number): MatchSettings {
  const seats = playersOf(settings).slice(0, mostSeats);
  while (!mission && seats.length < LEAST_SEATS) seats.push(create(SeatSettingsSchema, { player: HUMAN }));
  const placeless = seats.map((seat) => ({
    ...seat,
    team: undefined,
    start: undefined,
    data: new Uint8Array(),
  }));
  return { ...settings, mission, map: "", rules: "", options: [], seats: placeless };
}

export function withOption(settings: MatchSettings, name: string, value: string): MatchSettings {
  const others = settings.options.filter((option) => option.name !== name);
  const options = [...others, create(OptionSchema, { name, value })];
  return { ...settings, options: options.sort((a, b) => (a.name < b.name ? -1 : 1)) };
}

export function withPlayer(settings: MatchSettings, number: number, player: string): MatchSettings {
  const seats = settings.seats.map((seat, at) => {
    const { team, start, colour } = seat;
    return at === number ? create(SeatSettingsSchema, { player, team, start, colour }) : seat;
  });
  return { ...settings, seats };
}

export function withNewSeat(settings: MatchSettings, player: string): MatchSettings {
  return { ...settings, seats: [...playersOf(settings), create(SeatSettingsSchema, { player })] };
}

export function withoutSeat(settings: MatchSettings, number: number): MatchSettings {
  return withSeats(
    settings,
    playersOf(settings).filter((_, at) => at !== number),
  );
}

/** As the command line spells a brain's options: `wave=12, flank=right`. */
export const optionsText = ({ options }: SeatSettings) =>
  options.map(({ name, value }) => `${name}=${value}`).join(", ");

/** The server judges the names and the values. */
export function withSeatOptions(settings: MatchSettings, number: number, text: string): MatchSettings {
  const options = text.split(",").flatMap((pair) => {
    const [name = "", ...value] = pair.split("=").map((part) => part.trim());
    return name ? [create(OptionSchema, { name, value: value.join("=") })] : [];
  });
  return {
    ...settings,
    seats: settings.seats.map((seat, at) => (at === number ? { ...seat, options } : seat)),
  };
}
