import { type Livery, NEUTRAL_TINT, seatTint } from "./palette";

/** The seats' teams and colours. A seat beyond the last is neutral. */
export class Sides {
  readonly teams: readonly number[];
  private readonly tints: readonly number[];

  constructor(seats: readonly Livery[]) {
    this.teams = seats.map(({ team }) => team);
    this.tints = seats.map(({ colour }) => seatTint(colour));
  }

  tint(seat: number): number {
    return this.tints[seat] ?? NEUTRAL_TINT;
  }

  /** That of the team's first seat. */
  teamTint(team: number): number {
    return this.tint(this.teams.indexOf(team));
  }
}
