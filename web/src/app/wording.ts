// How the page says times, players and results.
import { type Goodbye, Goodbye_Reason } from "../generated/protocol/v1/control_pb";
import type { SeatListing } from "../net/api";

/** Frontline's. A listing has no legend to say so. */
export const TICKS_PER_SECOND = 30;

export const clockOf = (tick: number) => durationOf(Math.floor(tick / TICKS_PER_SECOND));

export function durationOf(seconds: number): string {
  const two = (part: number) => String(part % 60).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  return minutes < 60
    ? `${minutes}:${two(seconds)}`
    : `${Math.floor(minutes / 60)}:${two(minutes)}:${two(seconds)}`;
}

/** The tick of a time as `clockOf` writes it, or of a tick's own number. */
export function parseMoment(text: string): number | undefined {
  const moment = text.trim();
  if (/^\d{1,9}$/.test(moment)) return Number(moment);
  if (!/^\d{1,3}(:[0-5]\d){1,2}$/.test(moment)) return undefined;
  return moment.split(":").reduce((sum, part) => sum * 60 + Number(part), 0) * TICKS_PER_SECOND;
}

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const amount = (count: number) => count.toLocaleString("en");
export const listed = (words: readonly string[]) => new Intl.ListFormat("en").format(words);

/** The server's texts are clauses. */
export const asSentence = (text: string) => capitalised(text).replace(/([^.!?])$/, "$1.");

export const isHuman = (seat: { player: string }) => seat.player === "human";

/** One of a mission's own sides, which has a seat after the players'. */
export const isSide = ({ player }: { player: string }) => player === "side" || player.startsWith("side:");

export const withLevel = (name: string, level: string) => (level ? `${name} (${level})` : name);

export function nameOfSeat(seat: SeatListing): string {
  if (isHuman(seat)) return seat.name || "Open seat";
  if (seat.package) return withLevel(seat.package.name, seat.package.level);
  const [kind, level = "medium"] = seat.player.split(":");
  if (kind !== "builtin") return seat.name || seat.player;
  return level === "medium" ? "Computer" : `Computer (${level})`;
}

/** Each seat's name, with a number where several are alike. */
export function namesOfSeats(seats: readonly SeatListing[]): string[] {
  const names = seats.map(nameOfSeat);
  return names.map((name, seat) => {
    const shared = names.indexOf(name) !== names.lastIndexOf(name) && !isHuman(seats[seat]!);
    return shared ? name.replace(/( \(.*\))?$/, ` ${seat + 1}$1`) : name;
  });
}

export function teamsOf(seats: readonly SeatListing[]): number[] {
  return [...new Set(seats.map((seat) => seat.team))].sort((a, b) => a - b);
}

/** A team of one goes by its player's name. */
export function nameOfTeam(seats: readonly SeatListing[], team: number): string {
  const members = namesOfSeats(seats).filter((_, seat) => seats[seat]?.team === team);
  if (members.length === 1) return members[0]!;
  return team === 0 && seats.some(isSide) ? "The players" : `Team ${team}`;
}

const REFUSALS: Partial<Record<Goodbye_Reason, string>> = {
  [Goodbye_Reason.PROTOCOL_VERSION]: "This page is out of date",
  [Goodbye_Reason.NO_SUCH_ROOM]: "No such match",
  [Goodbye_Reason.ROOM_EXISTS]: "That room exists already",
  [Goodbye_Reason.NO_SEAT]: "No seat is open",
  [Goodbye_Reason.NAME_TAKEN]: "That name is taken",
  [Goodbye_Reason.SERVER_FULL]: "The server is full",
  [Goodbye_Reason.REPLACED]: "Opened in another tab",
  [Goodbye_Reason.ROOM_CLOSED]: "The room has closed",
  [Goodbye_Reason.SERVER_STOPPING]: "The server has stopped",
  [Goodbye_Reason.SERVER_PASSWORD]: "This server has a password",
  [Goodbye_Reason.ROOM_PASSWORD]: "This room has a password",
  [Goodbye_Reason.BANNED]: "You are banned from this server",
  [Goodbye_Reason.KICKED]: "You were removed",
  [Goodbye_Reason.NOT_ALLOWED]: "That is not allowed here",
};

export const refusalTitle = ({ reason }: Goodbye) => REFUSALS[reason] ?? "The server refused";
