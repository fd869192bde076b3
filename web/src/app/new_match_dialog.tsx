// The two ways to begin: a game against the computer, and a room for others to join.
import { useState } from "preact/hooks";

import type { Catalog } from "../generated/protocol/v1/lobby_pb";
import { computerOptions, mapOptions } from "../lobby/choices";
import { MapPreview } from "../lobby/map_preview";
import { madeUpRoomName, openRoom, playComputer } from "./new_match";
import { Choice, Dialog, Row } from "./widgets";

const DEFAULT_MAP = "duel";
const DEFAULT_COMPUTER = "builtin:easy";

interface Props {
  readonly catalog: Catalog | undefined;
  readonly onClose: () => void;
}

function MapChoice(props: { catalog: Catalog | undefined; map: string; onChange: (map: string) => void }) {
  return (
    <>
      <Row label="Map">
        <Choice label="Map" value={props.map} options={mapOptions(props.catalog)} onChange={props.onChange} />
      </Row>
      <MapPreview key={props.map} map={props.map} />
    </>
  );
}

export function ComputerDialog({ catalog, onClose }: Props) {
  const [map, setMap] = useState(DEFAULT_MAP);
  const [computer, setComputer] = useState(DEFAULT_COMPUTER);
  const start = (event: Event) => {
    event.preventDefault();
    playComputer(map, computer);
  };
  return (
    <Dialog title="Play against the computer" onClose={onClose}>
      <form class="form" onSubmit={start}>
        <Row label="Opponent">
          <Choice
            label="Opponent"
            value={computer}
            options={computerOptions(catalog)}
            onChange={setComputer}
          />
        </Row>
        <MapChoice catalog={catalog} map={map} onChange={setMap} />
        <button class="button primary large" autofocus>
          Start
        </button>
      </form>
    </Dialog>
  );
}

export function NewRoomDialog({ catalog, onClose }: Props) {
  const [madeUp] = useState(madeUpRoomName);
  const [name, setName] = useState("");
  const [password, setPassword] = useState("");
  const [map, setMap] = useState(DEFAULT_MAP);
  const open = (event: Event) => {
    event.preventDefault();
    openRoom(name.trim() || madeUp, map, password);
  };
  return (
    <Dialog title="Play with friends" onClose={onClose}>
      <form class="form" onSubmit={open}>
        <Row label="Room">
          <input
            class="field"
            aria-label="Room name"
            placeholder={madeUp}
            maxLength={32}
            value={name}
            onInput={({ currentTarget }) => setName(currentTarget.value)}
          />
        </Row>
        <Row label="Password">
          <input
            class="field"
            aria-label="Room password"
            placeholder="None: anybody may join"
            autocomplete="off"
            value={password}
            onInput={({ currentTarget }) => setPassword(currentTarget.value)}
          />
        </Row>
        <MapChoice catalog={catalog} map={map} onChange={setMap} />
        <p class="muted">You choose seats, teams and rules in the room, and get a link to send.</p>
        <button class="button primary large" autofocus>
          Create the room
        </button>
      </form>
    </Dialog>
  );
}
