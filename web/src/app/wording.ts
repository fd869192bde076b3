// How the page says times, players and results.
import type { SeatListing } from "../net/api";

/** Frontline's. A listing has no legend to say so. */
export const TICKS_PER_SECOND = 30;

export function clockOf(tick: number): string {
  const seconds = Math.floor(tick / TICKS_PER_SECOND);
  const two = (part: number) => String(part % 60).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  return minutes < 60
    ? `${minutes}:${two(seconds)}`
    : `${Math.floor(minutes / 60)}:${two(minutes)}:${two(seconds)}`;
}

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** The server's texts are clauses. */
export const asSentence = (text: string) => capitalised(text).replace(/([^.])$/, "$1.");

export const isHuman = (seat: SeatListing) => seat.player === "human";

export function nameOfSeat(seat: SeatListing): string {
  if (isHuman(seat)) return seat.name || "Open seat";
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
  return members.length === 1 ? members[0]! : `Team ${team}`;
}
