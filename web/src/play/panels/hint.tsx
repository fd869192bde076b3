// Leads a newcomer through a first game.
import { useEffect, useState } from "preact/hooks";

import { type Lesson, LESSON_COUNT } from "../lessons";
import { browserMemory } from "../storage";

const KEY = "hints-seen";

export function useHints(): [showing: boolean, end: () => void] {
  const [showing, setShowing] = useState(() => browserMemory.read(KEY) !== true);
  const end = () => {
    browserMemory.write(KEY, true);
    setShowing(false);
  };
  return [showing, end];
}

export function Hint({ lesson, onDismiss }: { lesson: Lesson; onDismiss: () => void }) {
  const last = lesson.step === LESSON_COUNT;
  // Whoever has come this far needs no hints in the next game.
  useEffect(() => {
    if (last) browserMemory.write(KEY, true);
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
