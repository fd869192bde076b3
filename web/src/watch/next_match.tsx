import { useEffect, useState } from "preact/hooks";

import { useFetched } from "../app/hooks";
import { fetchRooms } from "../net/api";

const LOOK_MS = 1000;
/** Time to read the result. */
const PAUSE_MS = 6000;

/** Draws nothing. It waits for the room to hold a match other than `after`. */
export function NextMatch(props: { room: string; after: string | undefined; onReady: () => void }) {
  const rooms = useFetched(fetchRooms, LOOK_MS).value ?? [];
  const [paused, setPaused] = useState(true);
  const found = rooms.some(
    ({ room, match_id, state }) => room === props.room && match_id !== props.after && state !== "over",
  );
  useEffect(() => {
    const timer = setTimeout(() => setPaused(false), PAUSE_MS);
    return () => clearTimeout(timer);
  }, []);
  useEffect(() => {
    if (found && !paused) props.onReady();
  }, [found, paused]);
  return null;
}
