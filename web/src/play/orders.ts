// Orders as the controls think of them, and their payloads. docs/orders.md is the specification.
import { create, type MessageInitShape, toBinary } from "@bufbuild/protobuf";

import { OrderSchema } from "../generated/games/frontline/v1/orders_pb";
import type { Point, TaskKind } from "../records";

export type PlaceVerb = "move" | "attackMove" | "patrol" | "attackGround" | "unload";
export type TargetVerb = "attack" | "guard" | "assist" | "repair" | "capture" | "load" | "reclaim";

export interface Waypoint extends Point {
  /** Of an aircraft above the ground; 0 for its cruise. */
  readonly height: number;
  /** A formation stands for battle here. */
  readonly battle: boolean;
}

export type Command =
  | { readonly verb: "stop" | "selfDestruct" | "resign" }
  | { readonly verb: PlaceVerb; readonly at: Point }
  | { readonly verb: TargetVerb; readonly target: number }
  | { readonly verb: "build"; readonly type: number; readonly at: Point }
  | { readonly verb: "produce"; readonly type: number; readonly count: number }
  | { readonly verb: "march"; readonly route: readonly Waypoint[]; readonly loop: boolean }
  | {
      readonly verb: "task";
      readonly kind: TaskKind;
      readonly route: readonly Waypoint[];
      readonly loop: boolean;
      readonly targets: readonly Point[];
      readonly subject?: number;
    }
  /** The order's units go with the amounts. */
  | { readonly verb: "give"; readonly toSeat: number; readonly metal?: number; readonly energy?: number }
  | { readonly verb: "ally"; readonly withSeat: number; readonly offered: boolean }
  /** Stances count from 0, as in a duty. One left out stays as it is. */
  | { readonly verb: "stance"; readonly move?: number; readonly fire?: number };

export interface Order {
  readonly units: readonly number[];
  readonly command: Command;
}

const STEPS_PER_UNIT = 65_536;

const place = ({ x, z }: Point) => ({ x: Math.round(x * STEPS_PER_UNIT), z: Math.round(z * STEPS_PER_UNIT) });
const waypoint = (point: Waypoint) => ({ place: place(point), battle: point.battle });
const stance = (value: number | undefined) => (value === undefined ? 0 : value + 1);

function onTheWire(command: Command): MessageInitShape<typeof OrderSchema>["command"] {
  switch (command.verb) {
    case "stop":
    case "selfDestruct":
    case "resign":
      return { case: command.verb, value: {} };
    case "build":
      return { case: "build", value: { type: command.type, place: place(command.at) } };
    case "produce":
      return { case: "produce", value: { type: command.type, count: command.count } };
    case "stance":
      return { case: "stance", value: { move: stance(command.move), fire: stance(command.fire) } };
    case "march":
      return { case: "march", value: { route: command.route.map(waypoint), loop: command.loop } };
    case "task": {
      const { kind, subject, loop } = command;
      const route = command.route.map((point) => ({
        ...waypoint(point),
        height: point.height * STEPS_PER_UNIT,
      }));
      return { case: "task", value: { kind, route, targets: command.targets.map(place), subject, loop } };
    }
    case "give":
      return { case: "give", value: command };
    case "ally":
      return { case: "ally", value: command };
    default:
      return "at" in command
        ? { case: command.verb, value: place(command.at) }
        : { case: command.verb, value: command.target };
  }
}

export function encodeOrder({ units, command }: Order, queued: boolean): Uint8Array {
  return toBinary(
    OrderSchema,
    create(OrderSchema, { units: [...units], queued, command: onTheWire(command) }),
  );
}
