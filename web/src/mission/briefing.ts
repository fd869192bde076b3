// Reads a mission's briefing and result, and puts their facts into words.
import { capitalised, durationOf } from "../app/wording";
import {
  type Briefing,
  BriefingSchema,
  MissionResultSchema,
} from "../generated/games/frontline/v1/mission_pb";
import { decoderOf } from "../net/decoded";

export const readBriefing = decoderOf(BriefingSchema);
export const readResult = decoderOf(MissionResultSchema);

/** A name as a content file spells it. */
export const inWords = (name: string) => capitalised(name.replaceAll(/[_-]/g, " "));

export function conditionsOf(briefing: Briefing): [name: string, value: string][] {
  const conditions: [string, string][] = [
    ["Terrain", inWords(briefing.terrain)],
    ["Time", inWords(briefing.timeOfDay)],
    ["Weather", inWords(briefing.weather)],
    ["Difficulty", inWords(briefing.difficulty)],
    ["Time limit", briefing.timeLimit ? durationOf(briefing.timeLimit) : ""],
  ];
  return conditions.filter(([, value]) => value);
}
