// A career's stores: weapons to buy and sell, and chassis to have built.
import type { ComponentChildren } from "preact";

import { amount, counted } from "../app/wording";
import type { Equipment_Chassis, Equipment_Weapon } from "../generated/games/frontline/v1/mission_pb";
import { ChassisIcon, figuresOf, slotName } from "../mission/machine";
import { Part } from "../mission/parts";
import { NO_COLOUR } from "../render";
import { command, type Desk } from "./desk";
import type { HangarProps } from "./hangar_sheet";
import { inArmoury, isKnown } from "./stores";

type Deal = "buy" | "sell" | "orderChassis" | "cancelChassis" | "sellChassis";

function DealButton(props: {
  desk: Desk;
  deal: Deal;
  ware: Equipment_Weapon | Equipment_Chassis;
  verb: string;
  credits?: number;
  /** Why it cannot be done. */
  hindrance?: string | false;
}) {
  const { desk, deal, ware, verb, credits, hindrance } = props;
  if (desk.place === undefined || desk.summary.inMission) return null;
  const terms = credits === undefined ? "" : ` for ${amount(credits)}`;
  return (
    <button
      class="button"
      aria-label={`${verb} ${ware.title}${terms}`}
      title={hindrance || undefined}
      disabled={Boolean(hindrance)}
      onClick={() => void command(desk, { body: { case: deal, value: ware.name } })}
    >
      {verb + terms}
    </button>
  );
}

function Ware(props: {
  icon?: ComponentChildren;
  title: string;
  kind: string;
  figures: string;
  held: string;
  children: ComponentChildren;
}) {
  return (
    <li>
      {props.icon}
      <div class="ware">
        <b>{props.title}</b> <span class="muted">{props.kind}</span>
        <p class="muted">{props.figures}</p>
      </div>
      {props.held && <span class="held">{props.held}</span>}
      <div class="actions">{props.children}</div>
    </li>
  );
}

function ToCome({ count, what }: { count: number; what: string }) {
  return count > 0 ? (
    <p class="muted to-come">
      Better technology will bring {count} more {what}.
    </p>
  ) : null;
}

const resale = ({ details }: Desk, price: number) =>
  Math.floor((price * (details.terms?.resalePercent ?? 0)) / 100);

export function Armoury({ desk, hangar, equipment }: HangarProps) {
  const weapons = equipment.weapons.filter(
    (weapon) => isKnown(hangar, weapon) || inArmoury(hangar, weapon.name) > 0,
  );
  return (
    <Part title="Armoury">
      <ul class="wares">
        {weapons.map((ware) => {
          const stored = inArmoury(hangar, ware.name);
          return (
            <Ware
              key={ware.name}
              title={ware.title}
              kind={`${slotName(ware.slot)}, size ${ware.size}`}
              figures={figuresOf(ware)}
              held={stored > 0 ? `${stored} in store` : ""}
            >
              {stored > 0 && (
                <DealButton
                  desk={desk}
                  deal="sell"
                  ware={ware}
                  verb="Sell"
                  credits={resale(desk, ware.price)}
                />
              )}
              <DealButton
                desk={desk}
                deal="buy"
                ware={ware}
                verb="Buy"
                credits={ware.price}
                hindrance={
                  isKnown(hangar, ware)
                    ? ware.price > hangar.credits && "Too few credits"
                    : "It needs better technology"
                }
              />
            </Ware>
          );
        })}
      </ul>
      <ToCome count={equipment.weapons.length - weapons.length} what="to buy" />
    </Part>
  );
}

function Slipway({ desk, hangar, ware }: HangarProps & { ware: Equipment_Chassis }) {
  const spares = hangar.spares.filter(({ name }) => name === ware.name).map(({ condition }) => condition);
  const orders = hangar.construction.filter(({ name }) => name === ware.name);
  const held = [
    ...spares.map((condition) => `spare at ${condition}%`),
    ...orders.map(({ missionsLeft }) => `ready in ${counted(missionsLeft, "mission")}`),
  ];
  const hindrance = () => {
    if (!isKnown(hangar, ware)) return "It needs better technology";
    if (hangar.construction.length >= (desk.details.terms?.slipways ?? 0)) return "Every slipway is taken";
    return ware.price > hangar.credits && "Too few credits";
  };
  const worth = Math.floor((resale(desk, ware.price) * Math.min(...spares)) / 100);
  return (
    <Ware
      icon={<ChassisIcon chassis={ware} colour={NO_COLOUR} size={36} />}
      title={ware.title}
      kind={`built in ${counted(ware.buildTime, "mission")}`}
      figures={`Armour ${amount(ware.health)} · speed ${ware.speed} · ${ware.mounts.map(({ slot, size }) => `${slotName(slot).toLowerCase()} ${size}`).join(", ")}`}
      held={held.join(", ")}
    >
      {spares.length > 0 && (
        <DealButton desk={desk} deal="sellChassis" ware={ware} verb="Sell" credits={worth} />
      )}
      {orders.length > 0 && <DealButton desk={desk} deal="cancelChassis" ware={ware} verb="Cancel" />}
      <DealButton
        desk={desk}
        deal="orderChassis"
        ware={ware}
        verb="Order"
        credits={ware.price}
        hindrance={hindrance()}
      />
    </Ware>
  );
}

export function Slipways(props: HangarProps) {
  const { desk, hangar, equipment } = props;
  const owned = new Set([...hangar.spares, ...hangar.construction].map(({ name }) => name));
  const chassis = equipment.chassis.filter((ware) => isKnown(hangar, ware) || owned.has(ware.name));
  return (
    <Part
      title={`Construction: ${hangar.construction.length} of ${counted(desk.details.terms?.slipways ?? 0, "slipway")} in use`}
    >
      <ul class="wares">
        {chassis.map((ware) => (
          <Slipway key={ware.name} {...props} ware={ware} />
        ))}
      </ul>
      <ToCome count={equipment.chassis.length - chassis.length} what="to build" />
    </Part>
  );
}
