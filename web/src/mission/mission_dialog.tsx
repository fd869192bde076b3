import { useState } from "preact/hooks";

import { openMission } from "../app/new_match";
import { Dialog } from "../app/widgets";
import type { Catalog } from "../generated/protocol/v1/lobby_pb";
import { Picker } from "./picker";

export function MissionDialog({ catalog: { missions }, onClose }: { catalog: Catalog; onClose: () => void }) {
  const [name, setName] = useState(missions[0]?.name);
  const open = (event: Event) => {
    event.preventDefault();
    const mission = missions.find((offered) => offered.name === name);
    if (mission) openMission(mission.name, mission.players);
  };
  return (
    <Dialog title="Play a mission" onClose={onClose} wide>
      <form class="form" onSubmit={open}>
        <Picker label="Mission" entries={missions} chosen={name} onChange={setName} />
        <p class="muted">
          Next you choose a machine and the difficulty, and get a link for friends who are to come along.
        </p>
        <button class="button primary large" autofocus>
          Go to the briefing
        </button>
      </form>
    </Dialog>
  );
}
