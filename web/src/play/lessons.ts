// What a newcomer should do next, judged from what they own.
import { type Unit, type UnitType, Verb } from "../records";
import {
  armyOf,
  detailsOf,
  isFactory,
  isFrame,
  isMobile,
  ownUnits,
  type Situation,
  typeOf,
} from "./situation";

export interface Lesson {
  readonly step: number;
  readonly text: string;
  /** The entry of the build menu to point at. */
  readonly product?: number | undefined;
}

export const LESSON_COUNT = 5;
const FIRST_ARMY = 5;

export function lessonFor(situation: Situation, selected: readonly Unit[]): Lesson {
  const units = ownUnits(situation);
  const { duties, plans } = situation.view;
  // A team's view also has what the player's teammates are building.
  const own = new Set(units.map(({ id }) => id));
  const work = [...duties.filter(({ id }) => own.has(id)), ...plans.filter(({ unit }) => own.has(unit))];
  const steps = work.map(({ step }) => step);
  const begun = [...units, ...steps.filter(({ verb }) => verb === Verb.BUILD)].map(({ type }) => type);
  const offered = units.flatMap((unit) => typeOf(situation, unit).builds);
  const isSelected = (product: number) =>
    selected.some((unit) => typeOf(situation, unit).builds.includes(product));

  const structures: [(type: UnitType, index: number) => boolean, string][] = [
    [(type) => type.onMetalSpot, "click a metal spot. Hold Shift to place several."],
    [(_, index) => (detailsOf(situation, index)?.energyIncome ?? 0) > 0, "click open ground, for energy."],
    [isFactory, "click open ground. Factories make your army."],
  ];
  for (const [at, [suits, then]] of structures.entries()) {
    const isWanted = (index: number) => {
      const type = typeOf(situation, { type: index });
      return !isMobile(type) && suits(type, index);
    };
    const product = offered.find(isWanted);
    if (product === undefined || begun.some(isWanted)) continue;
    const { title } = typeOf(situation, { type: product });
    const first = isSelected(product) ? "Choose" : "Click your commander, choose";
    const busy =
      at > 0 && steps.some(({ verb }) => verb === Verb.BUILD)
        ? " Hold Shift to add it to the work in hand."
        : "";
    return { step: at + 1, text: `${first} ${title} on the left, then ${then}${busy}`, product };
  }

  const factories = units.filter((unit) => isFactory(typeOf(situation, unit)));
  if (factories.length + offered.length > 0 && armyOf(situation).length < FIRST_ARMY) {
    if (steps.some(({ verb }) => verb === Verb.PRODUCE)) {
      return { step: 4, text: "Units are on their way. Meanwhile, build more extractors and power." };
    }
    const when = factories.every(isFrame) ? "Once your factory stands, click it" : "Click your factory";
    return { step: 4, text: `${when} and choose units to make. +5 orders five.` };
  }
  return {
    step: LESSON_COUNT,
    text: "Drag a box round your army and right-click to send it. Destroy the enemy commander, and keep yours alive.",
  };
}
