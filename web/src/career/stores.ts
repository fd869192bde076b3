// What a career's hangar can supply. The server decides; this only chooses what to offer.
import type { Hangar } from "../generated/games/frontline/v1/campaign_pb";
import type {
  Equipment,
  Equipment_Chassis as Chassis,
  Equipment_Weapon as Weapon,
} from "../generated/games/frontline/v1/mission_pb";
import { armedFrom, type Machine, weaponNamed, weaponsOf, withWeapon } from "../mission/loadout";
import type { HangarCommand } from "./desk";

export const isKnown = (hangar: Hangar, { technology }: Weapon | Chassis) => technology <= hangar.technology;

export const inArmoury = ({ armoury }: Hangar, name: string) =>
  armoury.find(({ weapon }) => weapon === name)?.count ?? 0;

/** Puts a weapon on a mount, or none. One that the armoury lacks is bought first. */
export function commandsToMount(
  hangar: Hangar,
  place: number,
  mount: number,
  weapon: string,
): HangarCommand[] {
  const machine = hangar.crews[place]?.loadout;
  if (!machine) return [];
  const refit: HangarCommand = { place, body: { case: "refit", value: withWeapon(machine, mount, weapon) } };
  return weapon && inArmoury(hangar, weapon) === 0
    ? [{ body: { case: "buy", value: weapon } }, refit]
    : [refit];
}

/** A crew's machine on another chassis, armed from its own weapons and the armoury's. */
export function movedTo(chassis: Chassis, machine: Machine, hangar: Hangar, equipment: Equipment): Machine {
  const stored = hangar.armoury.flatMap(({ weapon: name, count }) => {
    const weapon = weaponNamed(equipment, name);
    return weapon ? Array<Weapon>(Math.min(count, chassis.mounts.length)).fill(weapon) : [];
  });
  return armedFrom(chassis, [...weaponsOf(equipment, machine), ...stored]);
}

export function mayChange(hangar: Hangar, own: number | undefined, place: number): boolean {
  return own !== undefined && (place === own || !hangar.crews[place]?.claimed);
}
