// A referee has the room's match go on from a moment of one of the server's replays.
import { useState } from "preact/hooks";

import { useFetched } from "../app/hooks";
import { Choice, Dialog, Prompt, Row, Trouble } from "../app/widgets";
import { capitalised, clockOf, namesOfSeats, parseMoment } from "../app/wording";
import { fetchReplays, type MatchListing } from "../net/api";
import type { Room } from "../net/room";

const titleOf = ({ seats, map, ticks }: MatchListing) =>
  `${namesOfSeats(seats).join(", ")} · ${capitalised(map)} · ${clockOf(ticks ?? 0)}`;

export function RestartDialog({ room, onClose }: { room: Room; onClose: () => void }) {
  const replays = useFetched(fetchReplays).value ?? [];
  const [chosen, setChosen] = useState<string>();
  const [unread, setUnread] = useState(false);
  const matchId =
    chosen ?? (replays.find((replay) => replay.room === room.state.room) ?? replays[0])?.match_id ?? "";
  const restart = (moment: string) => {
    const tick = parseMoment(moment);
    if (tick === undefined) return setUnread(true);
    room.ask({ case: "restart", value: { matchId: matchId.trim(), tick } });
    onClose();
  };
  return (
    <Dialog title="Restart a replay" onClose={onClose}>
      <div class="form">
        <p class="muted">
          The room takes that match's settings, and play goes on from the moment that you give.
        </p>
        <Row label="Replay">
          {replays.length > 0 ? (
            <Choice
              label="Replay"
              value={matchId}
              options={replays.map((replay) => [replay.match_id, titleOf(replay)])}
              onChange={setChosen}
            />
          ) : (
            <input
              class="field"
              aria-label="Match id"
              placeholder="Its match id"
              value={matchId}
              onInput={({ currentTarget }) => setChosen(currentTarget.value)}
            />
          )}
        </Row>
        <Prompt label="Time or tick" action="Restart" onSubmit={restart} />
        {unread && <Trouble text="Give a time such as 12:30, or a tick such as 22500." />}
      </div>
    </Dialog>
  );
}
