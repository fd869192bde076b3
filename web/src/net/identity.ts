// Who this browser is to a server: a secret that stands for its key, and a name.
import { browserShelf, tabShelf } from "./storage";

const MAX_NAME_BYTES = 64;
const SECRET_BYTES = 32;
const SEATS_REMEMBERED = 20;

export interface Identity {
  readonly secret: Uint8Array;
  readonly name: string;
  readonly instance: bigint;
  /** The server's. */
  readonly password: string;
}

export function randomHex(bytes: number): string {
  const random = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(random, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** As the server wants names and chat: no control characters, no space at either end, and only so long. */
export function tidyText(text: string, maxBytes: number): string {
  const plain = text.replace(/[\p{Cc}\p{Cs}]/gu, " ").trim();
  return plain.slice(0, new TextEncoder().encodeInto(plain, new Uint8Array(maxBytes)).read).trim();
}

/** In hexadecimal. */
export function ownSecret(): string {
  const kept = browserShelf.read("secret") ?? "";
  if (kept.length === SECRET_BYTES * 2 && !/[^0-9a-f]/.test(kept)) return kept;
  const made = randomHex(SECRET_BYTES);
  browserShelf.write("secret", made);
  return made;
}

/** This browser becomes another player, who holds none of its seats. */
export function adoptSecret(secret: string): void {
  browserShelf.write("secret", secret);
  keepSeats([]);
}

export function ownName(): string {
  const kept = tidyText(browserShelf.read("name") ?? "", MAX_NAME_BYTES);
  if (kept) return kept;
  const made = `Player ${1000 + (parseInt(randomHex(2), 16) % 9000)}`;
  browserShelf.write("name", made);
  return made;
}

export function setOwnName(name: string): void {
  const tidy = tidyText(name, MAX_NAME_BYTES);
  if (tidy) browserShelf.write("name", tidy);
}

// Neither a room's name nor a player's has a control character.
function heldSeats(): string[][] {
  return (browserShelf.read("seats") ?? "").split("\n").map((line) => line.split("\t"));
}

function keepSeats(seats: string[][]): void {
  const lines = seats.slice(-SEATS_REMEMBERED).map((seat) => seat.join("\t"));
  browserShelf.write("seats", lines.join("\n"));
}

/** A seat stays with the name that it was taken under, whatever the browser is called later. */
export function seatNameIn(room: string): string | undefined {
  return heldSeats().find(([held]) => held === room)?.[1];
}

export function rememberSeat(room: string, name: string): void {
  keepSeats([...heldSeats().filter(([held]) => held !== room), [room, name]]);
}

export function forgetSeat(room: string): void {
  keepSeats(heldSeats().filter(([held]) => held !== room));
}

export const keepServerPassword = (password: string) => browserShelf.write("password", password);
export const keepRoomPassword = (room: string, password: string) =>
  tabShelf.write(`password.${room}`, password);
export const roomPassword = (room: string) => tabShelf.read(`password.${room}`) ?? "";

/** Each is a new instance, which takes a seat over from any earlier one. */
export function identityIn(room: string | undefined): Identity {
  return {
    secret: Uint8Array.from(ownSecret().match(/../g) ?? [], (pair) => parseInt(pair, 16)),
    name: (room && seatNameIn(room)) || ownName(),
    instance: BigInt(`0x${randomHex(8)}`) | 1n,
    password: browserShelf.read("password") ?? "",
  };
}
