// Units and their work in words.
import { Engagement, EventKind, type GameEvent, Posture, type Unit, Verb } from "../records";
import { detailsOf, isFactory, isFrame, isMobile, type Situation, typeOf } from "./situation";
import { titleOfTask } from "./tasks";

const DOING: Partial<Record<Verb, string>> = {
  [Verb.MOVE]: "Moving",
  [Verb.ATTACK_MOVE]: "Advancing",
  [Verb.PATROL]: "Patrolling",
  [Verb.ATTACK_GROUND]: "Bombarding",
  [Verb.UNLOAD]: "Unloading",
  [Verb.ATTACK]: "Attacking",
  [Verb.GUARD]: "Guarding",
  [Verb.ASSIST]: "Assisting",
  [Verb.REPAIR]: "Repairing",
  [Verb.CAPTURE]: "Capturing",
  [Verb.LOAD]: "Loading",
  [Verb.BUILD]: "Building",
  [Verb.PRODUCE]: "Making",
  [Verb.RECLAIM]: "Reclaiming",
  [Verb.SELF_DESTRUCT]: "Self-destructing: Stop calls it off",
  [Verb.WAIT]: "Waiting",
  [Verb.MARCH]: "Marching",
  [Verb.MARCH_ROUND]: "Marching",
  [Verb.FOLLOW]: "Marching",
  [Verb.STAND_FOR_BATTLE]: "Standing for battle",
  [Verb.HOLD_STATION]: "On station",
  [Verb.BOMBARD]: "Bombarding",
};

export const ENGAGED: Partial<Record<Engagement, string>> = {
  [Engagement.ATTACK]: "attacking",
  [Engagement.RETALIATION]: "hitting back",
  [Engagement.INTERCEPTION]: "intercepting",
  [Engagement.LAST_KNOWN]: "searching",
  [Engagement.BATTLE]: "in battle",
};

const WARNINGS: Partial<Record<EventKind, string>> = {
  [EventKind.RADAR_LOCK]: "a ground radar has locked on",
  [EventKind.SHIP_UNDER_FIRE]: "under fire",
  [EventKind.GROUND_FIRE]: "taking fire from the ground",
  [EventKind.RETREAT]: "the formation is falling back",
  [EventKind.ADVANCE]: "the enemy has broken, advancing",
};

export function warningText(
  situation: Situation,
  warning: Pick<GameEvent, "kind" | "type" | "clock" | "above">,
): string {
  const bandit = `bandit at ${warning.clock} o'clock, ${warning.above ? "high" : "low"}`;
  return `${typeOf(situation, warning).title}: ${WARNINGS[warning.kind] ?? bandit}`;
}

export const percent = (share: number) => `${Math.floor(share * 100)}%`;
export const whole = (amount: number) => Math.round(amount).toLocaleString("en");
export const rate = (amount: number) => (amount < 100 ? String(Math.round(amount * 10) / 10) : whole(amount));

/** Empty for a unit that takes no orders to speak of, or whose orders are secret. */
export function activityOf(situation: Situation, unit: Unit): string {
  const step = situation.view.duty(unit.id)?.step;
  if (isFrame(unit) && step?.verb !== Verb.SELF_DESTRUCT) return `Under construction, ${percent(unit.built)}`;
  if (unit.posture === Posture.CARRIED) return "Aboard a transport";
  if (!step) return "";
  const task = situation.view.task(unit.id);
  if (task) {
    const state = ENGAGED[task.engagement] ?? (step.verb === Verb.HOLD_STATION ? "on station" : undefined);
    return [titleOfTask(task.kind), state].filter(Boolean).join(", ");
  }
  const type = typeOf(situation, unit);
  const doing = DOING[step.verb];
  if (!doing) return isMobile(type) || isFactory(type) ? "Idle" : "";
  const subject = step.verb === Verb.RECLAIM ? undefined : situation.view.unit(step.subject);
  const about = step.verb === Verb.BUILD || step.verb === Verb.PRODUCE ? step : subject;
  // To the game, finishing a frame is a repair.
  const finishing = step.verb === Verb.REPAIR && subject && isFrame(subject);
  return about ? `${finishing ? DOING[Verb.BUILD] : doing}: ${typeOf(situation, about).title}` : doing;
}

/** What a type is good for, a short line each. */
export function traitsOf(situation: Situation, index: number): string[] {
  const type = typeOf(situation, { type: index });
  const { metalIncome = 0, energyIncome = 0, speed = 0 } = detailsOf(situation, index) ?? {};
  const weapons = type.weapons.flatMap((weapon) => situation.scenery.weapons[weapon] ?? []);
  const reach = (against: "hitsGround" | "hitsAir") =>
    Math.max(0, ...weapons.filter((weapon) => weapon[against]).map((weapon) => weapon.range));
  const flow = (amount: number, resource: string) =>
    amount !== 0 && `${amount > 0 ? "Yields" : "Uses"} ${rate(Math.abs(amount))} ${resource} a second`;
  const products = type.builds.map((product) => typeOf(situation, { type: product }).title);
  return [
    flow(metalIncome, "metal"),
    flow(energyIncome, "energy"),
    reach("hitsGround") > 0 && `Hits the ground, range ${whole(reach("hitsGround"))}`,
    reach("hitsAir") > 0 && `Hits aircraft, range ${whole(reach("hitsAir"))}`,
    type.categories.includes("soldier") && "Acts on his own while he has no orders",
    type.radarReach > 0 && `Radar, range ${whole(type.radarReach)}`,
    type.passengers > 0 && `Carries ${type.passengers} units`,
    products.length > 0 &&
      (isFactory(type) ? `Makes: ${products.join(", ")}` : "Builds, repairs and reclaims"),
    speed > 0 && `Speed ${whole(speed)}`,
    type.onMetalSpot && "Stands on a metal spot",
    type.floats && "Stands in deep water",
  ].filter((line) => line !== false);
}
