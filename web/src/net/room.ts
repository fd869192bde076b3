// A room as the server last told of it, and the way to ask things of it.
import {
  type Catalog,
  type LobbyAnswer,
  type Member,
  Phase,
  type RoomState,
} from "../generated/protocol/v1/lobby_pb";
import type { Request } from "./requests";

export type SeatField = "team" | "colour" | "start";

/** What it says of rights only chooses the controls to show. The server decides. */
export class Room {
  catalog: Catalog | undefined;
  private toldAt = performance.now();

  constructor(
    public state: RoomState,
    /** The screen shows a refusal by itself. */
    readonly answerTo: (request: Request) => Promise<LobbyAnswer>,
  ) {}

  ask(request: Request): void {
    void this.answerTo(request);
  }

  take(state: RoomState): void {
    this.state = state;
    this.toldAt = performance.now();
  }

  get you(): Member | undefined {
    return this.member(this.state.you);
  }

  get isGathering(): boolean {
    return this.state.phase === Phase.SETUP || this.state.phase === Phase.COUNTDOWN;
  }

  get isPaused(): boolean {
    return this.state.phase === Phase.PAUSED || this.state.phase === Phase.RESUMING;
  }

  get isInPlay(): boolean {
    return this.state.phase === Phase.RUNNING || this.isPaused;
  }

  get youReferee(): boolean {
    return this.you?.referee ?? false;
  }

  /** The owner and referees do. */
  get youPreside(): boolean {
    return this.youReferee || (this.you?.owner ?? false);
  }

  get youMayEdit(): boolean {
    return this.isGathering && (this.state.standing ? this.youReferee : this.youPreside);
  }

  get players(): Member[] {
    return this.state.members.filter((member) => member.seat !== undefined);
  }

  /** A referee does, and one who plays alone against computers. */
  get youPauseFreely(): boolean {
    return this.youReferee || (this.players.length === 1 && !this.state.standing);
  }

  /** Players and referees do. */
  get youTakePart(): boolean {
    return this.youReferee || this.you?.seat !== undefined;
  }

  youMayChoose(seat: number | undefined, field: SeatField): boolean {
    if (seat === undefined || this.state.restart) return false;
    return this.youMayEdit || (seat === this.you?.seat && (field === "colour" || !this.state.standing));
  }

  member(id: number): Member | undefined {
    return this.state.members.find((member) => member.id === id);
  }

  holderOf(seat: number): Member | undefined {
    return this.state.members.find((member) => member.seat === seat);
  }

  reservationOf(seat: number): string | undefined {
    return this.state.reservations.find((reservation) => reservation.seat === seat)?.key;
  }

  /** What remains now of a time that the state gave. */
  secondsLeft(msLeft = this.state.msLeft): number {
    return Math.max(0, Math.ceil((msLeft - (performance.now() - this.toldAt)) / 1000));
  }
}
