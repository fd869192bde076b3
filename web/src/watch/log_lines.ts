// Finds the lines of a brain's log that belong on screen.
import type { LogLine } from "../net/api";

/** Of one seat or of all, with the text sought in any letter case, in order of time. */
export function linesMatching(
  lines: readonly LogLine[],
  seat: number | undefined,
  sought: string,
): LogLine[] {
  const lower = sought.trim().toLowerCase();
  return lines
    .filter((line) => (seat === undefined || line.seat === seat) && line.text.toLowerCase().includes(lower))
    .sort((a, b) => a.tick - b.tick);
}

/** How many lines had been written by that tick. */
export function countUpTo(lines: readonly LogLine[], tick: number): number {
  const next = lines.findIndex((line) => line.tick > tick);
  return next < 0 ? lines.length : next;
}
