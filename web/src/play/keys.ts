// A player's keys.
import type { Unsubscribe } from "../app/listeners";
import type { KeyHelp } from "../app/match_context";
import { ACTIONS, AIMED_VERBS } from "./actions";
import type { Controller } from "./controller";

export const PLAY_KEYS: readonly KeyHelp[] = [
  { keys: "Click or drag", does: "Select; with Shift, add to the selection" },
  { keys: "Double-click", does: "Select all of that type on screen" },
  { keys: "Right-click", does: "Move, attack, help or reclaim; set a factory's rally point" },
  { keys: "Shift", does: "Queue the order; place several structures" },
  { keys: "A", does: "Attack, or advance and fight on the way" },
  { keys: "S", does: "Stop; clear a factory's queue" },
  { keys: "M / P / G", does: "Move / patrol / guard" },
  { keys: "R / E / C", does: "Repair / reclaim / capture" },
  { keys: "L / U / B", does: "Load / unload / bombard the ground" },
  { keys: "T", does: "Choose a task or a march; again to give it" },
  { keys: "Delete", does: "Self-destruct; again to confirm" },
  { keys: "0–9", does: "Select a group; again to look at it" },
  { keys: "Shift or Ctrl + 0–9", does: "Make the selection that group" },
  { keys: "H / I / Q", does: "Your commander / next idle builder / whole army" },
  { keys: "Space", does: "Look at the last attack" },
  { keys: "Esc", does: "Cancel; deselect" },
];

function isForAnother({ target, key, defaultPrevented }: KeyboardEvent): boolean {
  if (defaultPrevented || document.querySelector("dialog[open]")) return true;
  const takers = key === " " ? "input, textarea, select, button" : "input, textarea, select";
  return target instanceof Element && target.matches(takers);
}

/** By the letter on the key, or by its place on a keyboard that has no Latin letters. */
function nameOf({ key, code }: KeyboardEvent): string {
  return (/^[^ -~]$/.test(key) ? code.replace("Key", "") : key).toUpperCase();
}

function deedOf(controller: Controller, event: KeyboardEvent): (() => void) | undefined {
  // By its place, since Shift changes a digit into a symbol.
  const digit = /^Digit(\d)$/.exec(event.code)?.[1];
  if (digit !== undefined && !event.altKey) {
    const group = Number(digit);
    const assigns = event.shiftKey || event.ctrlKey || event.metaKey;
    return () => (assigns ? controller.assignGroup(group) : controller.recall(controller.membersOf(group)));
  }
  if (event.ctrlKey || event.altKey || event.metaKey) return undefined;
  const name = nameOf(event);
  const verb = AIMED_VERBS.find((verb) => ACTIONS[verb].key === name);
  if (verb) return () => controller.aim(verb);
  const selfDestruct = () =>
    controller.question === "selfDestruct" ? controller.confirm() : controller.ask("selfDestruct");
  const deeds: Record<string, () => void> = {
    S: () => controller.stop(),
    T: () =>
      controller.mode.kind === "draft"
        ? controller.giveDraft(event.shiftKey)
        : controller.toggleMenu("tasks"),
    H: () => controller.findCommander(),
    I: () => controller.findIdleBuilder(),
    Q: () => controller.findArmy(),
    " ": () => controller.lookAtAttack(),
    ESCAPE: () => controller.cancel(),
    DELETE: selfDestruct,
  };
  return deeds[name];
}

export function listenToKeys(controller: Controller): Unsubscribe {
  const listeners = new AbortController();
  const press = (event: KeyboardEvent) => {
    const deed = isForAnother(event) ? undefined : deedOf(controller, event);
    if (!deed) return;
    event.preventDefault();
    // A key held down must not confirm its own question.
    if (!event.repeat) deed();
  };
  const release = ({ key }: KeyboardEvent) => {
    if (key === "Shift") controller.releaseShift();
  };
  window.addEventListener("keydown", press, { signal: listeners.signal });
  window.addEventListener("keyup", release, { signal: listeners.signal });
  return () => listeners.abort();
}
