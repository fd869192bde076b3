// Leads a newcomer through a first game.
import { useEffect, useState } from "preact/hooks";

import { browserShelf } from "../../net/storage";
import { type Lesson, LESSON_COUNT } from "../lessons";

const KEY = "hints-seen";

export function useHints(): [showing: boolean, end: () => void] {
  const [showing, setShowing] = useState(() => browserShelf.read(KEY) !== "1");
  const end = () => {
    browserShelf.write(KEY, "1");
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
