import { useState } from "preact/hooks";

import { fetchMaps } from "../net/api";
import { useFetched } from "./hooks";
import { startMatch } from "./new_match";
import { Checkbox, Dialog } from "./widgets";
import { capitalised } from "./wording";

const DEFAULT_MAP = "duel";
const LEVELS = ["easy", "medium", "hard"];

export function NewMatchDialog(props: { againstFriend: boolean; onClose: () => void }) {
  const maps = useFetched(fetchMaps).value ?? [{ name: DEFAULT_MAP, starts: 2 }];
  const [map, setMap] = useState(DEFAULT_MAP);
  const [level, setLevel] = useState("easy");
  const [againstFriend, setAgainstFriend] = useState(props.againstFriend);
  const [enforceFog, setEnforceFog] = useState(false);

  const start = (event: Event) => {
    event.preventDefault();
    const seats = [{ player: "human" }, { player: againstFriend ? "human" : `builtin:${level}` }];
    startMatch({ map, seats, enforceFog: againstFriend && enforceFog });
  };
  return (
    <Dialog title="New match" onClose={props.onClose}>
      <form class="form" onSubmit={start}>
        <div class="form-row">
          <label for="new-map">Map</label>
          <select id="new-map" class="field" value={map} onChange={(e) => setMap(e.currentTarget.value)}>
            {maps
              .filter(({ starts }) => starts >= 2)
              .map(({ name, starts }) => (
                <option key={name} value={name}>{`${capitalised(name)} (made for ${starts})`}</option>
              ))}
          </select>
        </div>
        <div class="form-row">
          <label for="new-level">Level</label>
          <select
            id="new-level"
            class="field"
            value={level}
            disabled={againstFriend}
            onChange={(event) => setLevel(event.currentTarget.value)}
          >
            {LEVELS.map((name) => (
              <option key={name} value={name}>
                {capitalised(name)}
              </option>
            ))}
          </select>
        </div>
        <Checkbox
          label="Against a friend, who joins by a link"
          checked={againstFriend}
          onChange={setAgainstFriend}
        />
        {againstFriend && (
          <Checkbox
            label="Enforce fog: watchers are kept two minutes behind"
            checked={enforceFog}
            onChange={setEnforceFog}
          />
        )}
        <button class="button primary large" autofocus>
          Start
        </button>
      </form>
    </Dialog>
  );
}
