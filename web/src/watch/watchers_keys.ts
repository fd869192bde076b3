// The keys of a watcher and of a replay.
import type { KeyHelp } from "../app/match_context";
import { teamsOf, TICKS_PER_SECOND } from "../app/wording";
import { SPEEDS } from "./playback";
import type { Session } from "./session";
import type { Stage } from "./stage";

export const SKIP_TICKS = 10 * TICKS_PER_SECOND;

export const VIEW_KEYS: readonly KeyHelp[] = [
  { keys: "F", does: "Follow the fighting" },
  { keys: "M", does: "Show the whole map" },
  { keys: "V", does: "Next view: everything, or a team's" },
  { keys: "R", does: "Radar coverage" },
  { keys: "C", does: "Clean view, without controls" },
];

export const TIME_KEYS: readonly KeyHelp[] = [
  { keys: "Space", does: "Pause or play" },
  { keys: "J / L", does: "Back or on by 10 seconds" },
  { keys: "- / +", does: "Slower or faster" },
  { keys: "End", does: "Back to live" },
];

function changeSpeed(session: Session, steps: number): void {
  const speed = SPEEDS[SPEEDS.indexOf(session.playback?.speed ?? 1) + steps];
  if (speed !== undefined && (session.playback || steps < 0)) session.setSpeed(speed);
}

function nextView(session: Session): void {
  const views = [undefined, ...teamsOf(session.match?.seats ?? [])];
  session.viewAs(views[(views.indexOf(session.team) + 1) % views.length]);
}

/** Returns whether the key is one of a watcher's. */
export function obeyWatchersKey(key: string, session: Session, stage: Stage): boolean {
  const actions: Record<string, () => void> = {
    f: () => stage.follow(!stage.following),
    m: () => stage.showWholeMap(),
    v: () => nextView(session),
    r: () => stage.toggleRadar(),
    " ": () => session.togglePause(),
    j: () => session.seek(session.tick - SKIP_TICKS),
    l: () => session.playback && session.seek(session.tick + SKIP_TICKS),
    "-": () => changeSpeed(session, -1),
    "+": () => changeSpeed(session, 1),
    "=": () => changeSpeed(session, 1),
    end: () => session.goLive(),
  };
  const action = actions[key.toLowerCase()];
  action?.();
  return action !== undefined;
}
