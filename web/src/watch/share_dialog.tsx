import { useState } from "preact/hooks";

import { LinkField } from "../app/copy_button";
import { addressOf, type Route } from "../app/routes";
import { Checkbox, Dialog } from "../app/widgets";
import { clockOf, nameOfTeam } from "../app/wording";
import type { MatchOutline, Session } from "./session";

interface Props {
  readonly session: Session;
  readonly match: MatchOutline;
  readonly room: string;
  readonly onClose: () => void;
}

export function ShareDialog({ session, match, room, onClose }: Props) {
  const [tick] = useState(session.tick);
  const [atTick, setAtTick] = useState(session.playback !== undefined && tick > 0 && !session.finished);
  const [asTeam, setAsTeam] = useState(true);
  const [clean, setClean] = useState(false);
  const [hideResult, setHideResult] = useState(session.options.hideResult ?? false);

  const options = {
    tick: atTick ? tick : undefined,
    team: asTeam ? session.team : undefined,
    clean,
    hideResult,
  };
  // A room's name passes to later matches, so a moment is named by its match.
  const byRoom = session.client && !session.client.ending && !atTick;
  const route: Route = byRoom
    ? { screen: "watch", room, options }
    : { screen: "replay", id: match.match_id, options };
  return (
    <Dialog title="Share this match" onClose={onClose}>
      <div class="form">
        <Checkbox label={`Begin at ${clockOf(tick)}`} checked={atTick} onChange={setAtTick} />
        {session.team !== undefined && (
          <Checkbox
            label={`As ${nameOfTeam(match.seats, session.team)} sees it`}
            checked={asTeam}
            onChange={setAsTeam}
          />
        )}
        <Checkbox label="Clean view, without controls" checked={clean} onChange={setClean} />
        <Checkbox label="Hide the result and the length" checked={hideResult} onChange={setHideResult} />
        <LinkField label="Link to watch" address={addressOf(route)} />
      </div>
    </Dialog>
  );
}
