// Turns a click into orders: by what is under the pointer, or by the verb that the player has chosen.
import type { Point, Unit, UnitType } from "../records";
import type { Command, Order, PlaceVerb, TargetVerb } from "./orders";
import {
  canHit,
  canRide,
  isActive,
  isAirborne,
  isArmed,
  isBuilder,
  isFactory,
  isFrame,
  isMobile,
  isTransport,
  relationTo,
  type Situation,
  typeOf,
} from "./situation";

/** What is under the pointer. */
export interface Aim {
  readonly at: Point;
  /** A unit or a radar contact. */
  readonly unit?: number | undefined;
  readonly wreck?: number | undefined;
}

/** The verbs that wait for a click after their key or button. */
export type AimedVerb = PlaceVerb | Exclude<TargetVerb, "attack" | "assist">;

const ABLE: Readonly<Record<AimedVerb, (type: UnitType) => boolean>> = {
  move: (type) => isMobile(type) || isFactory(type),
  attackMove: (type) => isMobile(type) || isArmed(type),
  patrol: isMobile,
  attackGround: isArmed,
  guard: isMobile,
  repair: isBuilder,
  reclaim: isBuilder,
  capture: (type) => type.captures,
  load: isTransport,
  unload: isTransport,
};

export function canObey(situation: Situation, unit: Unit, verb: AimedVerb): boolean {
  const type = typeOf(situation, unit);
  // A factory takes a rally point while it is still being built.
  if (verb === "move" && isFactory(type)) return true;
  if (verb === "attackGround" && !canHit(situation, unit, false)) return false;
  return isActive(unit) && ABLE[verb](type);
}

function attackOn(situation: Situation, unit: Unit, { unit: id }: Aim): Command | undefined {
  if (id === undefined || !isActive(unit)) return undefined;
  const target = situation.view.unit(id);
  // A contact may be in the air or not, and only the server knows.
  const able = target
    ? relationTo(situation, target.seat) === "enemy" && canHit(situation, unit, isAirborne(target))
    : situation.view.contact(id) !== undefined && isArmed(typeOf(situation, unit));
  return able ? { verb: "attack", target: id } : undefined;
}

const canBeCaptured = (type: UnitType, target: Unit) =>
  !type.commander && type.mobility !== "train" && !isAirborne(target);

function helpFor(situation: Situation, type: UnitType, friend: Unit): TargetVerb {
  const friendType = typeOf(situation, friend);
  if (isBuilder(type)) {
    if (isFrame(friend) || friend.health < friendType.health) return "repair";
    if (friendType.buildPower > 0) return "assist";
  }
  const fits = friend.seat === situation.seat && canRide(friendType) && isActive(friend);
  return isTransport(type) && fits ? "load" : "guard";
}

function obviousCommand(situation: Situation, unit: Unit, aim: Aim, target?: Unit): Command | undefined {
  const attack = attackOn(situation, unit, aim);
  if (attack) return attack;
  const type = typeOf(situation, unit);
  if (target && isMobile(type) && isActive(unit)) {
    const relation = relationTo(situation, target.seat);
    if (relation === "own" || relation === "ally") {
      return { verb: helpFor(situation, type, target), target: target.id };
    }
    if (type.captures && canBeCaptured(typeOf(situation, target), target)) {
      return { verb: "capture", target: target.id };
    }
  }
  if (aim.wreck !== undefined && canObey(situation, unit, "reclaim")) {
    return { verb: "reclaim", target: aim.wreck };
  }
  return canObey(situation, unit, "move") ? { verb: "move", at: aim.at } : undefined;
}

/** One click has one target, so units that are given the same verb share an order. */
function gather(units: readonly Unit[], commandOf: (unit: Unit) => Command | undefined): Order[] {
  const orders = new Map<string, { units: number[]; command: Command }>();
  for (const unit of units) {
    const command = commandOf(unit);
    if (!command) continue;
    if (!orders.has(command.verb)) orders.set(command.verb, { units: [], command });
    orders.get(command.verb)?.units.push(unit.id);
  }
  // The order that says most comes first, and stands for the click on screen.
  const plainness = ({ command }: Order) => ["guard", "attackMove", "move"].indexOf(command.verb);
  return [...orders.values()].sort((a, b) => plainness(a) - plainness(b));
}

const targetOf = ({ view }: Situation, aim: Aim) =>
  aim.unit === undefined ? undefined : view.unit(aim.unit);

/** What a right click means for each of the player's selected units. */
export function obviousOrders(situation: Situation, units: readonly Unit[], aim: Aim): Order[] {
  const target = targetOf(situation, aim);
  const others = units.filter((unit) => unit.id !== target?.id);
  const orders = gather(others, (unit) => obviousCommand(situation, unit, aim, target));
  // A click among the selected units is a short move, rather than an order to guard one of them.
  const amongThem = others.length < units.length && orders.every(({ command }) => command.verb === "guard");
  return amongThem ? gather(units, (unit) => obviousCommand(situation, unit, { at: aim.at })) : orders;
}

function targetFor(situation: Situation, verb: AimedVerb, aim: Aim): number | undefined {
  if (verb === "reclaim") return aim.wreck;
  const target = targetOf(situation, aim);
  if (!target) return undefined;
  const type = typeOf(situation, target);
  const relation = relationTo(situation, target.seat);
  const friendly = relation === "own" || relation === "ally";
  if (verb === "capture") return !friendly && canBeCaptured(type, target) ? target.id : undefined;
  if (verb === "load") return relation === "own" && canRide(type) ? target.id : undefined;
  return friendly ? target.id : undefined;
}

/** The orders for a chosen verb. There are none if what is under the pointer does not suit it. */
export function aimedOrders(
  situation: Situation,
  units: readonly Unit[],
  verb: AimedVerb,
  aim: Aim,
): Order[] {
  const able = units.filter((unit) => canObey(situation, unit, verb));
  switch (verb) {
    case "attackMove":
      return gather(able, (unit) => {
        const advance = isMobile(typeOf(situation, unit)) ? { verb, at: aim.at } : undefined;
        return attackOn(situation, unit, aim) ?? advance;
      });
    case "move":
    case "patrol":
    case "attackGround":
    case "unload":
      return gather(able, () => ({ verb, at: aim.at }));
    default: {
      const target = targetFor(situation, verb, aim);
      const isOther = (unit: Unit) => verb === "reclaim" || unit.id !== target;
      return target === undefined ? [] : gather(able.filter(isOther), () => ({ verb, target }));
    }
  }
}
