// The figures of a match over time: the server's timeline, carried on from the live view.
import type { Fight, Sample, Timeline } from "../net/api";
import type { View } from "../records";

const SAMPLE_TICKS = 150;

function sampleOf(view: View): Sample {
  const armies = view.legend.seats.map(() => 0);
  for (const unit of view.units) {
    const type = view.legend.unitTypes[unit.type]!;
    if (unit.seat < armies.length && unit.built >= 1 && type.mobility !== "structure") {
      armies[unit.seat]! += type.metal;
    }
  }
  const seats = armies.map((army, seat) => {
    const row = view.seat(seat);
    return (
      row && {
        metal_income: row.metal.income,
        energy_income: row.energy.income,
        army_value: army,
        units: row.unitsAlive,
        kills: row.kills,
      }
    );
  });
  return { tick: view.tick, seats };
}

export class History {
  /** Replaced at each change. */
  samples: readonly Sample[] = [];
  fights: readonly Fight[] = [];

  adopt({ samples, fights }: Timeline): void {
    const known = samples.at(-1)?.tick ?? -1;
    this.samples = [...samples, ...this.samples.filter((sample) => sample.tick > known)];
    this.fights = fights;
  }

  extend(view: View): void {
    const last = this.samples.at(-1)?.tick ?? -Infinity;
    if (view.tick >= last + SAMPLE_TICKS) this.samples = [...this.samples, sampleOf(view)];
  }
}
