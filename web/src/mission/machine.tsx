// A machine, as both hangars show it: its picture, its figures and its mounts.
import "./machine.css";

import { create } from "@bufbuild/protobuf";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { amount } from "../app/wording";
import type {
  Equipment,
  Equipment_Chassis as Chassis,
  Equipment_Weapon as Weapon,
} from "../generated/games/frontline/v1/mission_pb";
import { ScenerySchema } from "../generated/games/frontline/v1/scenery_pb";
import { iconOf } from "../render";
import { inWords } from "./briefing";
import { chassisNamed, firepowerOf, fits, type Machine, NO_WEAPON, weaponNamed } from "./loadout";

const SLOTS = new Map([["anti_air", "Anti-air"]]);

export const slotName = (slot: string) => SLOTS.get(slot) ?? inWords(slot);

function targetsOf({ hitsGround, hitsAir }: Weapon): string {
  if (hitsGround) return hitsAir ? "ground and air" : "ground";
  return "air";
}

const rangeOf = ({ minRange, range }: Weapon) => (minRange ? `${minRange}–${range}` : `${range}`);

export function figuresOf(weapon: Weapon): string {
  const rounds = weapon.ammunition ? ` · ${weapon.ammunition} rounds` : "";
  return `${weapon.damageASecond} damage a second to ${targetsOf(weapon)} · range ${rangeOf(weapon)}${rounds}`;
}

export function ChassisIcon({ chassis, colour, size }: { chassis?: Chassis; colour: number; size: number }) {
  const holder = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    const { mobility, categories, radius } = chassis ?? {};
    const unitTypes = chassis ? [{ mobility, categories, radius, weapons: [0] }] : [];
    const scenery = create(ScenerySchema, { unitTypes, weapons: [{ hitsGround: true }] });
    holder.current?.replaceChildren(iconOf(scenery, 0, colour, size));
  }, [chassis?.name, colour, size]);
  return <span class="chassis-icon" style={{ width: size, height: size }} ref={holder} aria-hidden="true" />;
}

/** Each beside the best that the equipment has. */
function Figures({
  equipment,
  machine,
  chassis,
}: {
  equipment: Equipment;
  machine: Machine;
  chassis: Chassis;
}) {
  const best = (figure: "health" | "speed" | "sight") =>
    Math.max(...equipment.chassis.map((other) => other[figure]));
  const strongest = Math.max(0, ...equipment.weapons.map(({ damageASecond }) => damageASecond));
  const figures = [
    ["Armour", chassis.health, best("health")],
    ["Speed", chassis.speed, best("speed")],
    ["Sight", chassis.sight, best("sight")],
    ["Against ground", firepowerOf(equipment, machine, "hitsGround"), strongest],
    ["Against air", firepowerOf(equipment, machine, "hitsAir"), strongest],
  ] as const;
  return (
    <dl class="machine-figures">
      {figures.map(([name, value, most]) => (
        <div key={name}>
          <dt class="muted">{name}</dt>
          <dd>
            <progress aria-hidden="true" max={most || 1} value={value} />
            {value ? amount(value) : "None"}
          </dd>
        </div>
      ))}
    </dl>
  );
}

/** What choosing a weapon would take, and whether it can be had. */
export interface Offer {
  readonly note: string;
  readonly possible: boolean;
}

interface Props {
  readonly equipment: Equipment;
  readonly machine: Machine;
  readonly colour: number;
  readonly readOnly: boolean;
  /** For a weapon that fits the mount and is not on it. Undefined leaves it out. */
  readonly offerOf: (weapon: Weapon, mount: number) => Offer | undefined;
  readonly onMount: (mount: number, weapon: string) => void;
  /** Above the mounts. */
  readonly children?: ComponentChildren;
}

function Mounts({ equipment, machine, chassis, readOnly, offerOf, onMount }: Props & { chassis: Chassis }) {
  return chassis.mounts.map((mount, at) => {
    const held = weaponNamed(equipment, machine.weapons[at] ?? NO_WEAPON);
    const option = (weapon: Weapon) => {
      const offer = weapon === held ? { note: "", possible: true } : offerOf(weapon, at);
      return (
        offer && (
          <option key={weapon.name} value={weapon.name} disabled={!offer.possible}>
            {[weapon.title, offer.note].filter(Boolean).join(" · ")}
          </option>
        )
      );
    };
    return (
      <div class="mount" key={at}>
        <span aria-hidden="true">
          {slotName(mount.slot)} <span class="muted">size {mount.size}</span>
        </span>
        <select
          class="field"
          aria-label={`Mount ${at + 1}: ${slotName(mount.slot)}`}
          value={held?.name ?? NO_WEAPON}
          disabled={readOnly}
          onChange={({ currentTarget }) => onMount(at, currentTarget.value)}
        >
          <option value={NO_WEAPON}>Empty</option>
          {equipment.weapons.filter((weapon) => fits(weapon, mount)).map(option)}
        </select>
        {held && <p class="muted">{figuresOf(held)}</p>}
      </div>
    );
  });
}

export function MachineSheet(props: Props) {
  const { equipment, machine, colour } = props;
  const chassis = chassisNamed(equipment, machine.chassis);
  return (
    <div class="columns">
      <div class="blueprint">
        <ChassisIcon chassis={chassis} colour={colour} size={120} />
        <div>
          <h3>{chassis?.title ?? machine.chassis}</h3>
          <p class="muted">{chassis?.description}</p>
        </div>
        {chassis && <Figures equipment={equipment} machine={machine} chassis={chassis} />}
      </div>
      <div class="mounts">
        {props.children}
        {chassis && <Mounts {...props} chassis={chassis} />}
      </div>
    </div>
  );
}

/** One of a row of machines, from which one is picked. */
export function MachineCard(props: {
  chassis: Chassis | undefined;
  colour: number;
  title: string;
  picked: boolean;
  disabled?: boolean;
  onPick: () => void;
  children: ComponentChildren;
}) {
  return (
    <button
      class="button machine-card"
      aria-pressed={props.picked}
      disabled={props.disabled}
      onClick={props.onPick}
    >
      <ChassisIcon chassis={props.chassis} colour={props.colour} size={44} />
      <span>
        <bdi>{props.title}</bdi>
        {props.children}
      </span>
    </button>
  );
}
