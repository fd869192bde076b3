// What a machine can be made of, and what it costs. The server decides; this only chooses what to offer.
import { amount } from "../app/wording";
import type {
  Equipment,
  Equipment_Chassis as Chassis,
  Equipment_Mount as Mount,
  Equipment_Weapon as Weapon,
  Loadout,
  MissionResult,
} from "../generated/games/frontline/v1/mission_pb";

export type Machine = Readonly<Pick<Loadout, "chassis" | "weapons">>;

export const NO_WEAPON = "";

export const chassisNamed = (equipment: Equipment, name: string) =>
  equipment.chassis.find((chassis) => chassis.name === name);
export const weaponNamed = (equipment: Equipment, name: string) =>
  equipment.weapons.find((weapon) => weapon.name === name);

export const fits = (weapon: Weapon, mount: Mount) => weapon.slot === mount.slot && weapon.size <= mount.size;

export function weaponsOf(equipment: Equipment, machine: Machine): Weapon[] {
  return machine.weapons.flatMap((name) => weaponNamed(equipment, name) ?? []);
}

export function priceOf(equipment: Equipment, machine: Machine): number {
  const bare = chassisNamed(equipment, machine.chassis)?.price ?? 0;
  return weaponsOf(equipment, machine).reduce((sum, { price }) => sum + price, bare);
}

export function withWeapon({ chassis, weapons }: Machine, mount: number, weapon: string): Machine {
  return { chassis, weapons: weapons.map((held, at) => (at === mount ? weapon : held)) };
}

/** With as many of its stock weapons as the budget allows, the first mounts first. A budget of 0 is no limit. */
export function stockMachine(equipment: Equipment, chassis: Chassis, budget: number): Machine {
  const bare: Machine = { chassis: chassis.name, weapons: chassis.mounts.map(() => NO_WEAPON) };
  return chassis.mounts.reduce((machine, { stock }, mount) => {
    const armed = withWeapon(machine, mount, stock);
    return budget === 0 || priceOf(equipment, armed) <= budget ? armed : machine;
  }, bare);
}

/** Each mount takes the dearest of those weapons that fits it, the smallest mounts choosing first. */
export function armedFrom(chassis: Chassis, weapons: readonly Weapon[]): Machine {
  const left = [...weapons].sort((a, b) => b.price - a.price);
  const mounted = chassis.mounts.map(() => NO_WEAPON);
  for (const [at, mount] of [...chassis.mounts.entries()].sort(([, a], [, b]) => a.size - b.size)) {
    const best = left.findIndex((weapon) => fits(weapon, mount));
    if (best >= 0) mounted[at] = left.splice(best, 1)[0]!.name;
  }
  return { chassis: chassis.name, weapons: mounted };
}

/** The damage in a second of its best weapon against that, since a machine fires one at a time. */
export function firepowerOf(
  equipment: Equipment,
  machine: Machine,
  against: "hitsGround" | "hitsAir",
): number {
  const able = weaponsOf(equipment, machine).filter((weapon) => weapon[against]);
  return Math.max(0, ...able.map(({ damageASecond }) => damageASecond));
}

/** Without the weapons that the equipment lacks, since no machine could mount them. */
export function salvageOf(
  { salvageCredits, salvageWeapons }: MissionResult,
  equipment: Equipment | undefined,
) {
  const weapons = (equipment?.weapons ?? []).flatMap(({ name, title }) => {
    const count = salvageWeapons.filter((piece) => piece === name).length;
    return count > 0 ? [`${count} × ${title}`] : [];
  });
  return salvageCredits > 0 ? [`${amount(salvageCredits)} credits`, ...weapons] : weapons;
}
