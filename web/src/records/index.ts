export { TaskKind } from "../generated/games/frontline/v1/orders_pb";
export { areAllied, type Border, frontOf, hasOffered, isWarning, SECTOR } from "./war";
export {
  Engagement,
  EventKind,
  MissionState,
  ObjectiveState,
  Posture,
  Verb,
} from "../generated/games/frontline/v1/records_pb";
export { UnitRow } from "./layouts";
export type { Area, Legend, MissionLegend, UnitType, Weapon } from "./legend";
export { type GivenObjective, givenObjectives, isHostile, markersOf } from "./mission";
export { RecordsRefused } from "./limits";
export type * from "./rows";
export { View } from "./view";
