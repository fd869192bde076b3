import type { KeyHelp } from "../app/match_context";
import { Dialog } from "../app/widgets";
import { PLAY_KEYS } from "../play";
import type { Session } from "./session";
import { TIME_KEYS, VIEW_KEYS } from "./watchers_keys";

const cameraKeys = (plays: boolean): KeyHelp[] => [
  { keys: plays ? "Middle drag / Arrows" : "Drag / Arrows", does: "Move the camera" },
  { keys: "Wheel / Page Up / Page Down", does: "Zoom" },
  { keys: "Click the minimap", does: "Look there" },
];

const SCREEN_KEYS: KeyHelp[] = [
  { keys: "W", does: "The war map: sectors, the front and tasks" },
  { keys: "F2", does: "Graphs" },
  { keys: "? / F1", does: "This help" },
];

function Keys({ title, rows }: { title: string; rows: readonly KeyHelp[] }) {
  return (
    <section class="keys">
      <h3 class="caption">{title}</h3>
      <dl>
        {rows.map(({ keys, does }) => (
          <div key={keys}>
            <dt>
              {keys.split(" / ").map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dt>
            <dd>{does}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

export function HelpDialog({ session, onClose }: { session: Session; onClose: () => void }) {
  const plays = session.seat !== undefined;
  const chat = session.client ? [{ keys: "Enter", does: "Chat" }] : [];
  const pause = session.room?.youTakePart ? [{ keys: "F3 / Pause", does: "Pause the match, or resume" }] : [];
  const mission = session.match?.mission ? [{ keys: "O", does: "Objectives" }] : [];
  return (
    <Dialog title="Keys and mouse" onClose={onClose} wide>
      <div class="key-columns">
        {plays && <Keys title="Command" rows={PLAY_KEYS} />}
        <Keys title="Camera" rows={cameraKeys(plays)} />
        {!plays && <Keys title="View" rows={VIEW_KEYS} />}
        {session.canSeek && <Keys title="Time" rows={TIME_KEYS} />}
        <Keys title="Screen" rows={[...chat, ...pause, ...mission, ...SCREEN_KEYS]} />
      </div>
    </Dialog>
  );
}
