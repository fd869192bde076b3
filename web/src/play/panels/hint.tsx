// Leads a newcomer through a first game.
import { useEffect, useState } from "preact/hooks";

import { browserShelf } from "../../net/storage";
import { type Lesson, LESSON_COUNT } from "../lessons";

const KEY = "hints-seen";
const MISSION_KEY = "mission-hint-seen";

export function useHints(inMission: boolean): [showing: boolean, end: () => void] {
  const key = inMission ? MISSION_KEY : KEY;
  const [showing, setShowing] = useState(() => browserShelf.read(key) !== "1");
  const end = () => {
    browserShelf.write(key, "1");
    setShowing(false);
  };
  return [showing, end];
}

export function Hint({ lesson, onDismiss }: { lesson: Lesson; onDismiss: () => void }) {
  const last = lesson.step === LESSON_COUNT;
  // Whoever has come this far needs no hints in the next game.
  useEffect(() => {
    if (last) browserShelf.write(KEY, "1");
  }, [last]);
  return (
    <aside class="panel play-hint" aria-label="Hint">
      <span class="caption">
        {lesson.step}/{LESSON_COUNT}
      </span>
      <p aria-live="polite">{lesson.text}</p>
      <button class="button" onClick={onDismiss}>
        {last ? "Got it" : "Hide hints"}
      </button>
    </aside>
  );
}

export function MissionHint({ onDismiss }: { onDismiss: () => void }) {
  return (
    <aside class="panel play-hint" aria-label="Hint">
      <p>
        Right-click to move or attack. Q selects all your machines, and H your own. The numbered pins point to
        the objectives.
      </p>
      <button class="button" onClick={onDismiss}>
        Got it
      </button>
    </aside>
  );
}
