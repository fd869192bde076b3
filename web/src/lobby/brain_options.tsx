// The options of a brain in a room's seat. All see them, and the owner sets them.
import { useState } from "preact/hooks";

import { Dialog, Trouble } from "../app/widgets";
import { asSentence } from "../app/wording";
import type { MatchSettings } from "../generated/protocol/v1/match_pb";
import type { Room } from "../net/room";
import { optionsText, withSeatOptions } from "./settings";

export function BrainOptions({
  room,
  settings,
  number,
}: {
  room: Room;
  settings: MatchSettings;
  number: number;
}) {
  const [draft, setDraft] = useState<string>();
  const [refusal, setRefusal] = useState("");
  const seat = settings.seats[number];
  if (!seat?.package) return null;

  const close = () => {
    setDraft(undefined);
    setRefusal("");
  };
  const set = (event: Event) => {
    event.preventDefault();
    void room
      .answerTo({ case: "setMatch", value: withSeatOptions(settings, number, draft ?? "") })
      .then((answer) => (answer.refusal ? setRefusal(answer.refusal) : close()));
  };
  return (
    <div class="computer-facts brain-options">
      {seat.options.length > 0 && <code>{optionsText(seat)}</code>}
      {room.youMayEdit && (
        <button class="button small" onClick={() => setDraft(optionsText(seat))}>
          Options
        </button>
      )}
      {draft !== undefined && (
        <Dialog title={`Options of ${seat.package.name}`} onClose={close}>
          <form class="form" onSubmit={set}>
            <p class="muted">
              Write them as <code>name=value</code>, with commas between. Those left out keep their defaults.
              A wrong one is answered with what the brain offers.
            </p>
            <div class="link-field">
              <input
                class="field"
                aria-label="Options"
                autocomplete="off"
                autofocus
                value={draft}
                onInput={({ currentTarget }) => setDraft(currentTarget.value)}
              />
              <button class="button primary">Set</button>
            </div>
            <Trouble text={asSentence(refusal)} />
          </form>
        </Dialog>
      )}
    </div>
  );
}
