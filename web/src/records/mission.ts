// What a view says of its mission.
import { ObjectiveState } from "../generated/games/frontline/v1/records_pb";
import type { Objective } from "./rows";
import type { View } from "./view";

export interface GivenObjective extends Objective {
  /** From 1. An objective keeps it while others are added. */
  readonly number: number;
  readonly text: string;
  readonly required: boolean;
  readonly kind: string;
}

/** The objectives that the players have been given. */
export function givenObjectives({
  legend,
  objectives,
}: Pick<View, "legend" | "objectives">): GivenObjective[] {
  return objectives.flatMap((row) => {
    const told = legend.mission?.objectives[row.index];
    return told ? [{ ...told, ...row, number: row.index + 1 }] : [];
  });
}

/** Where the open objectives are. */
export function markersOf(view: Pick<View, "legend" | "objectives">) {
  return givenObjectives(view).flatMap(({ state, marker, number }) =>
    marker && state === ObjectiveState.OPEN ? [{ ...marker, number }] : [],
  );
}

export const isHostile = (kind: string) => kind === "destroy" || kind === "damage";
