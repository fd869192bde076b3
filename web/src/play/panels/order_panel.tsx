// The orders and stances that the selection can be given.
import type { Unit } from "../../records";
import { ACTIONS, AIMED_VERBS } from "../actions";
import type { Controller } from "../controller";
import { isArmed, isFactory, isMobile, typeOf } from "../situation";
import { Key } from "./parts";

type StanceKind = "move" | "fire";

/** A name and a meaning for each, in the order of their numbers. */
const STANCES = {
  move: [
    ["Hold", "Never go after enemies"],
    ["Manoeuvre", "Follow an enemy a short way, then return"],
    ["Roam", "Follow an enemy for as long as it is in view"],
  ],
  fire: [
    ["Hold", "Fire only when ordered to"],
    ["Return", "Fire only at those who fire first"],
    ["At will", "Fire at any enemy"],
  ],
} as const;

function stanceOf({ context, dispatch }: Controller, units: Unit[], kind: StanceKind): number | undefined {
  const stances = new Map(units.map(({ id }) => [id, context.view.duty(id)?.[`${kind}Stance`]]));
  for (const { units: told, command } of dispatch.pending) {
    const stance = command.verb === "stance" ? command[kind] : undefined;
    if (stance !== undefined) told.filter((id) => stances.has(id)).forEach((id) => stances.set(id, stance));
  }
  const [shared, ...others] = new Set(stances.values());
  return others.length === 0 ? shared : undefined;
}

function Stances({ controller, units, kind }: { controller: Controller; units: Unit[]; kind: StanceKind }) {
  if (units.length === 0) return null;
  const present = stanceOf(controller, units, kind);
  return (
    <div class="play-stances" role="group" aria-label={`${kind} stance`}>
      <span class="caption">{kind}</span>
      {STANCES[kind].map(([name, meaning], stance) => (
        <button
          class="button"
          key={name}
          title={meaning}
          aria-pressed={stance === present}
          onClick={() => controller.tell(units, { verb: "stance", [kind]: stance })}
        >
          {name}
        </button>
      ))}
    </div>
  );
}

export function OrderPanel({ controller }: { controller: Controller }) {
  const { context, commanded, mode } = controller;
  if (commanded.length === 0) return null;
  const armed = commanded.filter((unit) => isArmed(typeOf(context, unit)));
  const roving = armed.filter((unit) => isMobile(typeOf(context, unit)));
  const rallies = commanded.every((unit) => isFactory(typeOf(context, unit)));
  return (
    <section class="panel play-orders" aria-label="Orders">
      <div class="play-verbs">
        {AIMED_VERBS.filter((verb) => controller.can(verb)).map((verb) => (
          <button
            class="button"
            key={verb}
            title={ACTIONS[verb].prompt}
            aria-pressed={mode.kind === "aim" && mode.verb === verb}
            onClick={() => controller.aim(verb)}
          >
            {rallies && verb === "move" ? "Rally" : ACTIONS[verb].label}
            <Key name={ACTIONS[verb].key} />
          </button>
        ))}
        {controller.assignments.length > 0 && (
          <button
            class="button"
            title="Give a task, or a march"
            aria-pressed={controller.menu === "tasks"}
            onClick={() => controller.toggleMenu("tasks")}
          >
            Task
            <Key name="T" />
          </button>
        )}
        <button class="button" title="Drop all orders" onClick={() => controller.stop()}>
          Stop
          <Key name="S" />
        </button>
        <button
          class="button"
          aria-label="Self-destruct"
          title="Self-destruct"
          onClick={() => controller.ask("selfDestruct")}
        >
          Destruct
          <Key name="Del" />
        </button>
      </div>
      {armed.length > 0 && (
        <div class="play-stance-rows">
          <Stances controller={controller} units={roving} kind="move" />
          <Stances controller={controller} units={armed} kind="fire" />
        </div>
      )}
    </section>
  );
}
