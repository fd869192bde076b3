// The map, the rules and the options of a room. All see them, and its owner changes them.
import { useState } from "preact/hooks";

import { Checkbox, Choice, Dialog, Prompt, Row } from "../app/widgets";
import { asSentence, clockOf, durationOf, nameOfSeat } from "../app/wording";
import type { RoomOptions } from "../generated/protocol/v1/lobby_pb";
import type { MatchSettings } from "../generated/protocol/v1/match_pb";
import { readBriefing } from "../mission/briefing";
import { MissionOptions } from "../mission/mission_room";
import type { Room } from "../net/room";
import { amounts, mapOptions, missionOptions, rulesOptions } from "./choices";
import { MapPreview } from "./map_preview";
import { shortened } from "./people";
import { RestartDialog } from "./restart_dialog";
import { LEAST_SEATS, listSeats, withMap, withMission } from "./settings";

const PAUSES = [0, 1, 3, 5, 10];
const PAUSE_SECONDS = [30, 60, 120, 300, 600];
const DELAYS = [0, 30, 120, 300];

interface Props {
  readonly room: Room;
  readonly settings: MatchSettings;
  readonly options: RoomOptions;
}

function Description({ of }: { of: { description: string } | undefined }) {
  return of?.description ? <p class="muted description">{asSentence(of.description)}</p> : null;
}

function MissionChoice({ room, settings }: Props) {
  const missions = room.catalog?.missions ?? [];
  if (settings.career || !(settings.mission || (missions.length > 0 && room.youMayEdit))) return null;
  const change = (mission: string) => {
    const most = missions.find(({ name }) => name === mission)?.players ?? LEAST_SEATS;
    room.ask({ case: "setMatch", value: withMission(settings, mission, most) });
  };
  return (
    <Row label="Mission">
      <Choice
        label="Mission"
        value={settings.mission}
        options={missionOptions(room.catalog)}
        disabled={!room.youMayEdit}
        onChange={change}
      />
    </Row>
  );
}

function MapAndRules({ room, settings }: Props) {
  const { catalog } = room;
  const seats = listSeats(settings);
  const mapNamed = (map: string) => catalog?.maps.find(({ name }) => name === map);
  const holderOf = (start: number) => {
    const number = settings.seats.findIndex((seat) => seat.start === start);
    const seat = seats[number];
    return seat && { colour: seat.colour, name: room.holderOf(number)?.name ?? nameOfSeat(seat) };
  };
  const pick = (start: number) => room.ask({ case: "choose", value: { start } });
  return (
    <>
      <MapPreview
        key={settings.map}
        map={settings.map}
        holderOf={holderOf}
        onPick={room.youMayChoose(room.you?.seat, "start") ? pick : undefined}
      />
      <Row label="Map">
        <Choice
          label="Map"
          value={settings.map}
          options={mapOptions(catalog)}
          disabled={!room.youMayEdit}
          onChange={(map) =>
            room.ask({
              case: "setMatch",
              value: withMap(settings, map, mapNamed(map)?.seats ?? seats.length),
            })
          }
        />
      </Row>
      <Description of={mapNamed(settings.map)} />
      <Row label="Rules">
        <Choice
          label="Rules"
          value={settings.rules}
          options={rulesOptions(catalog)}
          disabled={!room.youMayEdit}
          onChange={(rules) => room.ask({ case: "setMatch", value: { ...settings, rules } })}
        />
      </Row>
      <Description of={catalog?.rules.find(({ name }) => name === settings.rules)} />
    </>
  );
}

function Options({ room, settings, options }: Props) {
  const { pauses = 0, pauseSeconds = 0 } = options;
  const setOptions = (change: Partial<RoomOptions>) =>
    room.ask({ case: "setOptions", value: { ...options, ...change } });
  const setMatch = (change: Partial<MatchSettings>) =>
    room.ask({ case: "setMatch", value: { ...settings, ...change } });
  return (
    <fieldset class="form" disabled={!room.youMayEdit}>
      <Row label="Pauses">
        <div class="pair">
          <Choice
            label="Pauses for each player"
            value={pauses}
            options={amounts(PAUSES, pauses, (count) => (count ? `${count} each` : "None"))}
            onChange={(pauses) => setOptions({ pauses })}
          />
          <Choice
            label="Pause time for each player"
            value={pauseSeconds}
            options={amounts(PAUSE_SECONDS, pauseSeconds, (seconds) => `${durationOf(seconds)} in all`)}
            onChange={(pauseSeconds) => setOptions({ pauseSeconds })}
          />
        </div>
      </Row>
      <Row label="Watchers">
        <Choice
          label="Watchers' delay"
          value={settings.watcherDelayS}
          options={amounts(DELAYS, settings.watcherDelayS, (delay) =>
            delay ? `${durationOf(delay)} behind` : "See it live",
          )}
          onChange={(watcherDelayS) => setMatch({ watcherDelayS })}
        />
      </Row>
      <Checkbox
        label="Allow orders during a pause"
        checked={!options.refuseOrdersInPause}
        onChange={(allowed) => setOptions({ refuseOrdersInPause: !allowed })}
      />
      <Checkbox
        label="Enforce fog, and delay watchers"
        checked={settings.enforceFog}
        onChange={(enforceFog) => setMatch({ enforceFog, watcherDelayS: 0 })}
      />
    </fieldset>
  );
}

export function MatchForm(props: Props) {
  const { room, settings } = props;
  const briefing = readBriefing(room.state.briefing);
  const { hasPassword, restart } = room.state;
  const [dialog, setDialog] = useState<"password" | "restart">();
  const close = () => setDialog(undefined);
  const setPassword = (value: string) => {
    room.ask({ case: "setPassword", value });
    close();
  };
  return (
    <section class="card form match-form" aria-label="Settings">
      {!settings.mission && <MapAndRules {...props} />}
      <MissionChoice {...props} />
      {briefing && <MissionOptions room={room} briefing={briefing} settings={settings} />}
      {settings.mission ? (
        <details>
          <summary class="muted">Pauses and watchers</summary>
          <Options {...props} />
        </details>
      ) : (
        <Options {...props} />
      )}
      {restart && (
        <p class="trouble">
          This match goes on from {clockOf(restart.tick)} of the replay{" "}
          <code>{shortened(restart.matchId)}</code>.
        </p>
      )}
      {room.youMayEdit && (
        <div class="actions">
          <button class="button" onClick={() => setDialog("password")}>
            {hasPassword ? "Change the password" : "Set a password"}
          </button>
          {room.youReferee && (
            <button class="button" onClick={() => setDialog("restart")}>
              Restart a replay
            </button>
          )}
        </div>
      )}
      {dialog === "password" && (
        <Dialog title="The room's password" onClose={close}>
          <div class="form">
            <p class="muted">Those who are here already need not give it.</p>
            <Prompt label="New password" action="Set" onSubmit={setPassword} />
            {hasPassword && (
              <button class="button" onClick={() => setPassword("")}>
                Let anybody in
              </button>
            )}
          </div>
        </Dialog>
      )}
      {dialog === "restart" && <RestartDialog room={room} onClose={close} />}
    </section>
  );
}
