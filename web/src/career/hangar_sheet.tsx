// A career's hangar: its crews and their machines, and below them the stores.
import { useState } from "preact/hooks";

import { Choice, type Option } from "../app/widgets";
import { amount, counted } from "../app/wording";
import type { Hangar, Hangar_Crew } from "../generated/games/frontline/v1/campaign_pb";
import type { Equipment, Equipment_Weapon } from "../generated/games/frontline/v1/mission_pb";
import { chassisNamed, type Machine } from "../mission/loadout";
import { MachineCard, MachineSheet, type Offer } from "../mission/machine";
import { Facts, Soundness } from "../mission/parts";
import { command, type Desk, type HangarCommand, nameOfPlayer } from "./desk";
import { Armoury, Slipways } from "./market";
import { commandsToMount, inArmoury, isKnown, mayChange, movedTo } from "./stores";

const REPAIR_SHARES: readonly Option<number>[] = [
  [0, "None"],
  [1, "Small"],
  [2, "Medium"],
  [3, "Large"],
];

export interface HangarProps {
  readonly desk: Desk;
  readonly hangar: Hangar;
  readonly equipment: Equipment;
}

interface CrewProps extends HangarProps {
  readonly place: number;
  readonly crew: Hangar_Crew;
  readonly machine: Machine;
}

function offerFrom(hangar: Hangar, weapon: Equipment_Weapon): Offer | undefined {
  const stored = inArmoury(hangar, weapon.name);
  if (stored > 0) return { note: `${stored} in the armoury`, possible: true };
  if (!isKnown(hangar, weapon)) return undefined;
  return { note: `buy for ${amount(weapon.price)}`, possible: weapon.price <= hangar.credits };
}

function Crew({ desk, hangar, equipment, place, crew, machine }: CrewProps) {
  const readOnly = desk.summary.inMission || !mayChange(hangar, desk.place, place);
  const send = (body: HangarCommand["body"]) => void command(desk, { place, body });
  const chassisOptions = [...new Set([machine.chassis, ...hangar.spares.map(({ name }) => name)])].map(
    (name): Option<string> => [name, chassisNamed(equipment, name)?.title ?? name],
  );
  const move = (name: string) => {
    const chassis = chassisNamed(equipment, name);
    if (chassis) send({ case: "refit", value: movedTo(chassis, machine, hangar, equipment) });
  };
  const cost = desk.details.repairCosts[place] ?? 0;
  return (
    <MachineSheet
      equipment={equipment}
      machine={machine}
      colour={place}
      readOnly={readOnly}
      offerOf={(weapon) => offerFrom(hangar, weapon)}
      onMount={(mount, weapon) => void command(desk, ...commandsToMount(hangar, place, mount, weapon))}
    >
      <p class="muted">
        <bdi>{crew.name}</bdi>: health {crew.health}%, {counted(crew.missions, "mission")},{" "}
        {counted(crew.kills, "kill")}.
      </p>
      <div class="mount">
        <span aria-hidden="true">Chassis</span>
        <Choice
          label="Chassis"
          value={machine.chassis}
          options={chassisOptions}
          disabled={readOnly}
          onChange={move}
        />
      </div>
      <div class="mount">
        <span aria-hidden="true">Condition</span>
        <div class="mount-line">
          <Soundness label="Condition" percent={crew.condition} />
          {cost > 0 && !readOnly && (
            <button
              class="button"
              disabled={hangar.credits === 0}
              onClick={() => send({ case: "repair", value: true })}
            >
              Repair for {amount(Math.min(cost, hangar.credits))}
            </button>
          )}
        </div>
      </div>
      <div class="mount">
        <span aria-hidden="true">Repair share</span>
        <Choice
          label="Repair share"
          value={crew.repairShare}
          options={REPAIR_SHARES}
          disabled={readOnly}
          onChange={(value) => send({ case: "repairShare", value })}
        />
        <p class="muted">
          Its part of the credits for repairs after a mission. Those cost less than a repair here.
        </p>
      </div>
    </MachineSheet>
  );
}

export function HangarSheet(props: HangarProps) {
  const { desk, hangar, equipment } = props;
  const [place, setPlace] = useState(desk.place ?? 0);
  const crew = hangar.crews[place];
  const playerOf = (at: number) => {
    const player = desk.summary.players[at];
    if (at === desk.place) return "You";
    return player?.key ? nameOfPlayer(player) : "Wingmate";
  };
  return (
    <div class="sheet column">
      <div class="purse">
        <Facts
          facts={[
            ["Credits", amount(hangar.credits)],
            ["Technology", `Level ${hangar.technology}`],
          ]}
        />
        <p class="muted">
          {desk.summary.inMission
            ? "The hangar is shut while a mission runs."
            : "The credits and the stores are shared. You may refit your own machine and any wingmate's."}
        </p>
      </div>
      <div class="machine-cards" role="group" aria-label="Crews">
        {hangar.crews.map(({ name, loadout, condition }, at) => (
          <MachineCard
            key={at}
            chassis={chassisNamed(equipment, loadout?.chassis ?? "")}
            colour={at}
            title={name}
            picked={at === place}
            onPick={() => setPlace(at)}
          >
            <bdi class="muted">{playerOf(at)}</bdi>
            <Soundness label="Condition" percent={condition} />
          </MachineCard>
        ))}
      </div>
      {crew?.loadout && <Crew {...props} place={place} crew={crew} machine={crew.loadout} />}
      <Armoury {...props} />
      <Slipways {...props} />
    </div>
  );
}
