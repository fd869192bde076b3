// What the selected builders and factories can make, and what they have been told to.
import { type Unit, Verb } from "../records";
import type { Order } from "./orders";
import { isActive, isFactory, isMobile, type Situation, typeOf } from "./situation";

export interface Batch {
  readonly type: number;
  count: number;
}

/** Structures if there is a builder among the units, and otherwise what the factories make. */
export function productsOf(situation: Situation, units: readonly Unit[]): number[] {
  const builders = units.filter((unit) => isActive(unit) && isMobile(typeOf(situation, unit)));
  const factories = units.filter((unit) => isFactory(typeOf(situation, unit)));
  const madeBy = (makers: Unit[]) => [...new Set(makers.flatMap((unit) => typeOf(situation, unit).builds))];
  const structures = madeBy(builders).sort((a, b) => a - b);
  return structures.length > 0 ? structures : madeBy(factories);
}

export function makersOf(situation: Situation, units: readonly Unit[], product: number): Unit[] {
  return units.filter((unit) => typeOf(situation, unit).builds.includes(product));
}

function append(batches: Batch[], { type, count }: Batch): void {
  const last = batches.at(-1);
  if (last?.type === type) last.count += count;
  else batches.push({ type, count });
}

/** A factory's work in order, with the unit in hand. */
function queueOf({ view }: Situation, factory: number): Batch[] {
  const duty = view.duty(factory);
  const plans = view.plans.filter((plan) => plan.unit === factory).sort((a, b) => a.rank - b.rank);
  const batches: Batch[] = [];
  for (const { step, count } of duty ? [{ step: duty.step, count: 1 }, ...plans] : plans) {
    if (step.verb === Verb.PRODUCE) append(batches, { type: step.type, count });
  }
  return batches;
}

/** The queue as it will be once the server has had the orders that are on their way. */
export function expectedQueue(situation: Situation, factory: number, pending: readonly Order[]): Batch[] {
  let batches = queueOf(situation, factory);
  for (const { units, command } of pending) {
    if (!units.includes(factory)) continue;
    if (command.verb === "stop") batches = [];
    if (command.verb === "produce") append(batches, command);
  }
  return batches;
}
