// Puts a mission's progress into words. All of it comes from one view, so it is as true after a seek.
import { clockOf, TICKS_PER_SECOND } from "../app/wording";
import { type GivenObjective, givenObjectives, MissionState, ObjectiveState, type View } from "../records";

const RADIO_TICKS = 14 * TICKS_PER_SECOND;
const CHANGE_TICKS = 6 * TICKS_PER_SECOND;
const MOST_NEWS = 3;

export type Mood = "plain" | "good" | "bad";

export interface News {
  readonly key: string;
  readonly tick: number;
  readonly from: string;
  readonly text: string;
  readonly mood: Mood;
}

const STATUS: Partial<Record<MissionState, readonly [text: string, mood: Mood]>> = {
  [MissionState.COMPLETE]: ["Objectives met. Get clear of the enemy to leave.", "plain"],
  [MissionState.SUCCESS]: ["Mission accomplished", "good"],
  [MissionState.OBJECTIVE_FAILED]: ["Mission failed: an objective is lost", "bad"],
  [MissionState.COMMANDERS_LOST]: ["Mission failed: no commander is left", "bad"],
  [MissionState.OUT_OF_TIME]: ["Mission failed: time is up", "bad"],
  [MissionState.WITHDRAWN]: ["Mission failed: withdrawn", "bad"],
};

const CHANGES: Partial<Record<ObjectiveState, readonly [from: string, mood: Mood]>> = {
  [ObjectiveState.OPEN]: ["New objective", "plain"],
  [ObjectiveState.MET]: ["Objective met", "good"],
  [ObjectiveState.FAILED]: ["Objective failed", "bad"],
};

export const statusOf = ({ mission }: View) => mission && STATUS[mission.state];

export const timeLeft = (deadline: number, tick: number) => `${clockOf(Math.max(0, deadline - tick))} left`;

function countOf({ kind, done, of }: GivenObjective): string {
  if (kind === "damage") return `${done}% of ${of}% damage`;
  if (kind === "keep_healthy") return `${done}% health, at least ${of}% needed`;
  if (kind === "keep_safe") return `${done} left, ${of} needed`;
  return `${done} of ${of}`;
}

export function noteOn(objective: GivenObjective, tick: number): string {
  if (objective.state !== ObjectiveState.OPEN) return "";
  const { done, of, deadline } = objective;
  // "0 of 1" says no more than that it is open.
  return [Math.max(done, of) > 1 && countOf(objective), deadline > 0 && timeLeft(deadline, tick)]
    .filter(Boolean)
    .join(" · ");
}

export function radioLog({ legend, radio }: View): News[] {
  return radio.flatMap(({ id, tick, transmission }) => {
    const said = legend.mission?.transmissions[transmission];
    return said ? [{ key: `radio ${id}`, tick, from: said.speaker, text: said.text, mood: "plain" }] : [];
  });
}

/** What was said or decided a moment ago, the oldest first. The objectives of the briefing are no news. */
export function newsOf(view: View): News[] {
  const changes = givenObjectives(view).flatMap(({ index, state, changedAt: tick, text }) => {
    const [from, mood] = CHANGES[state] ?? [];
    const isFresh = tick > TICKS_PER_SECOND && view.tick - tick < CHANGE_TICKS;
    return from && mood && isFresh ? [{ key: `objective ${index} ${state}`, tick, from, text, mood }] : [];
  });
  const heard = radioLog(view).filter(({ tick }) => view.tick - tick < RADIO_TICKS);
  return [...changes, ...heard].sort((a, b) => a.tick - b.tick).slice(-MOST_NEWS);
}
