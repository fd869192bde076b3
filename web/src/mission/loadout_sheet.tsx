// The hangar of a single mission, where a player makes up a machine within its budget.
import { create, toBinary } from "@bufbuild/protobuf";

import { amount } from "../app/wording";
import {
  type Briefing,
  type Equipment,
  type Equipment_Weapon,
  LoadoutSchema,
} from "../generated/games/frontline/v1/mission_pb";
import type { Room } from "../net/room";
import { chassisNamed, type Machine, priceOf, stockMachine, weaponsOf, withWeapon } from "./loadout";
import { MachineCard, MachineSheet } from "./machine";
import { Facts, Part } from "./parts";

interface Props {
  readonly room: Room;
  readonly briefing: Briefing;
  readonly equipment: Equipment;
}

function OwnMachine({ room, briefing: { budget }, equipment, machine }: Props & { machine: Machine }) {
  const colour = room.state.settings?.seats[room.you?.seat ?? 0]?.colour ?? 0;
  const affords = (price: number) => budget === 0 || price <= budget;
  const choose = (chosen: Machine) =>
    room.ask({ case: "choose", value: { data: toBinary(LoadoutSchema, create(LoadoutSchema, chosen)) } });
  const offerOf = ({ name, price }: Equipment_Weapon, mount: number) => {
    const possible = affords(priceOf(equipment, withWeapon(machine, mount, name)));
    return { note: possible ? `${amount(price)} credits` : "over the budget", possible };
  };
  const cost = amount(priceOf(equipment, machine));
  return (
    <>
      <Part title="Chassis">
        <div class="machine-cards">
          {equipment.chassis.map((chassis) => (
            <MachineCard
              key={chassis.name}
              chassis={chassis}
              colour={colour}
              title={chassis.title}
              picked={chassis.name === machine.chassis}
              disabled={!affords(chassis.price)}
              onPick={() =>
                chassis.name !== machine.chassis && choose(stockMachine(equipment, chassis, budget))
              }
            >
              <span class="muted">{amount(chassis.price)} credits</span>
            </MachineCard>
          ))}
        </div>
      </Part>
      <MachineSheet
        equipment={equipment}
        machine={machine}
        colour={colour}
        readOnly={false}
        offerOf={offerOf}
        onMount={(mount, weapon) => choose(withWeapon(machine, mount, weapon))}
      >
        <Facts facts={[["Cost", budget ? `${cost} of ${amount(budget)} credits` : `${cost} credits`]]} />
      </MachineSheet>
    </>
  );
}

export function LoadoutSheet(props: Props) {
  const { room, briefing, equipment } = props;
  const own = briefing.roster.find(({ seat }) => seat !== undefined && seat === room.you?.seat);
  const others = briefing.roster.filter((member) => member !== own);
  return (
    <div class="sheet column">
      {own?.loadout ? (
        <OwnMachine {...props} machine={own.loadout} />
      ) : (
        <p class="muted">Take a seat to choose a machine.</p>
      )}
      {others.length > 0 && (
        <Part title="The others">
          <ul class="plain">
            {others.map(({ name, seat, loadout }, at) => (
              <li key={at}>
                <bdi>
                  {seat === undefined ? `${name} (wingmate)` : (room.holderOf(seat)?.name ?? "Open seat")}
                </bdi>
                :{" "}
                <span class="muted">
                  {loadout &&
                    [chassisNamed(equipment, loadout.chassis), ...weaponsOf(equipment, loadout)]
                      .flatMap((part) => part?.title ?? [])
                      .join(", ")}
                </span>
              </li>
            ))}
          </ul>
        </Part>
      )}
    </div>
  );
}
