import { NEUTRAL_TINT, seatTint } from "./palette";

/** The seats' teams and colours. A seat beyond the last is neutral. */
export class Sides {
  private readonly tints: readonly number[];

  constructor(readonly teams: readonly number[]) {
    this.tints = teams.map((_, seat) => seatTint(seat));
  }

  tint(seat: number): number {
    return this.tints[seat] ?? NEUTRAL_TINT;
  }

  /** That of the team's first seat. */
  teamTint(team: number): number {
    return this.tint(this.teams.indexOf(team));
  }
}
