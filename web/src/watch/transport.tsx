// The timeline and its buttons, for a replay and for looking back in a live match.
import "./transport.css";

import { useRef, useState } from "preact/hooks";

import { Icon } from "../app/widgets";
import { clockOf, counted, TICKS_PER_SECOND } from "../app/wording";
import { type Fight, replayAddress } from "../net/api";
import { SPEEDS } from "./playback";
import type { Session } from "./session";
import { SKIP_TICKS } from "./watchers_keys";

/** With the result hidden, the bar grows by this much whenever its end comes near. */
const BLIND_STRETCH = 5 * 60 * TICKS_PER_SECOND;
const LEAD_IN_TICKS = 3 * TICKS_PER_SECOND;
const MOST_MARKS = 16;
const KEY_STEPS: Readonly<Record<string, number>> = {
  ArrowLeft: -SKIP_TICKS,
  ArrowRight: SKIP_TICKS,
  PageDown: -6 * SKIP_TICKS,
  PageUp: 6 * SKIP_TICKS,
  Home: -Infinity,
  End: Infinity,
};

function Timeline({ session, blind }: { session: Session; blind: boolean }) {
  const { tick } = session;
  const furthest = useRef(0);
  const dragging = useRef(false);
  const [hovered, setHovered] = useState<number>();
  if (!dragging.current) furthest.current = Math.max(furthest.current, tick);
  const blindLength = Math.ceil(furthest.current / BLIND_STRETCH + 0.5) * BLIND_STRETCH;
  const length = Math.max(1, blind ? blindLength : session.lastTick);
  const percent = (at: number) => `${Math.min(100, (at / length) * 100).toFixed(2)}%`;

  const tickUnder = ({ currentTarget, clientX }: PointerEvent) => {
    const { left, width } = (currentTarget as HTMLElement).getBoundingClientRect();
    return Math.max(0, Math.min(1, (clientX - left) / width)) * length;
  };
  const fights = session.history.fights
    .filter((fight) => fight.tick <= (blind ? furthest.current : length))
    .sort((a, b) => b.losses - a.losses)
    .slice(0, MOST_MARKS);
  const isGreat = (fight: Fight) => fight.losses * 2 > fights[0]!.losses;
  const labelOf = (fight: Fight) => `Fight at ${clockOf(fight.tick)}, ${counted(fight.losses, "unit")} lost`;

  return (
    <div class="timeline">
      <div
        class="track"
        role="slider"
        tabIndex={0}
        aria-label="Time"
        aria-valuemin={0}
        aria-valuemax={length}
        aria-valuenow={Math.floor(tick)}
        aria-valuetext={clockOf(tick)}
        onPointerDown={(event) => {
          if (event.button !== 0) return;
          event.currentTarget.setPointerCapture(event.pointerId);
          dragging.current = true;
          session.seek(tickUnder(event));
        }}
        // A click leaves the arrows to the camera.
        onMouseDown={(event) => event.preventDefault()}
        onPointerMove={(event) => {
          setHovered(tickUnder(event));
          if (dragging.current) session.seek(tickUnder(event));
        }}
        onLostPointerCapture={() => (dragging.current = false)}
        onPointerLeave={() => setHovered(undefined)}
        onKeyDown={(event) => {
          const step = KEY_STEPS[event.key];
          if (step === undefined) return;
          event.preventDefault();
          session.seek(Math.min(length, tick + step));
        }}
      >
        <div class="played" style={{ width: session.playback ? percent(tick) : "100%" }} />
        {hovered !== undefined && (
          <span class="hovered panel" style={{ left: percent(hovered) }}>
            {clockOf(hovered)}
          </span>
        )}
      </div>
      {[...fights]
        .sort((a, b) => a.tick - b.tick)
        .map((fight) => (
          <button
            key={`${fight.tick} ${fight.x}`}
            class={isGreat(fight) ? "fight great" : "fight"}
            style={{ left: percent(fight.tick) }}
            title={labelOf(fight)}
            aria-label={labelOf(fight)}
            onClick={({ currentTarget, detail }) => {
              session.seek(fight.tick - LEAD_IN_TICKS, fight);
              if (detail > 0) currentTarget.blur();
            }}
          />
        ))}
    </div>
  );
}

export function Transport({ session }: { session: Session }) {
  const { playback, client, match, tick } = session;
  const blind = !client && (session.options.hideResult ?? false);
  const stopped = (playback?.paused ?? false) || session.finished;
  const ready = session.reel.current !== undefined || !client;
  return (
    <fieldset class="bar transport" aria-label="Playback" disabled={!ready}>
      <button
        class="button square"
        aria-label="Back 10 seconds"
        onClick={() => session.seek(tick - SKIP_TICKS)}
      >
        <Icon name="back" />
      </button>
      <button
        class="button square"
        aria-label={stopped ? "Play" : "Pause"}
        onClick={() => session.togglePause()}
      >
        <Icon name={stopped ? "play" : "pause"} />
      </button>
      <button
        class="button square"
        aria-label="On 10 seconds"
        disabled={!playback}
        onClick={() => session.seek(tick + SKIP_TICKS)}
      >
        <Icon name="forward" />
      </button>
      {ready ? <Timeline session={session} blind={blind} /> : <div class="timeline" />}
      <span class="times">
        {clockOf(tick)}
        {playback && !blind && <span class="muted"> / {clockOf(session.lastTick)}</span>}
      </span>
      <select
        class="field"
        aria-label="Speed"
        value={playback?.speed ?? 1}
        onChange={({ currentTarget }) => {
          session.setSpeed(Number(currentTarget.value));
          currentTarget.blur();
        }}
      >
        {SPEEDS.map((speed) => (
          <option key={speed} value={speed} disabled={!playback && speed > 1}>{`${speed}×`}</option>
        ))}
      </select>
      {client ? (
        <button
          class={playback ? "button primary" : "button"}
          disabled={!playback}
          onClick={() => session.goLive()}
        >
          {client.ending ? "To the end" : "Back to live"}
        </button>
      ) : (
        <a class="button" href={match && replayAddress(match.match_id)} download>
          Download
        </a>
      )}
    </fieldset>
  );
}
