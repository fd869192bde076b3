// What the brains of a replay wrote. It follows the playhead, and a click on a line goes there.
import "./log_panel.css";

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import { Choice, type Option, SeatBadge } from "../app/widgets";
import { clockOf, counted, namesOfSeats } from "../app/wording";
import type { BrainLog } from "../net/api";
import { countUpTo, linesMatching } from "./log_lines";
import type { MatchOutline, Session } from "./session";

/** On either side of the playhead. A log may have 20,000 lines. */
const LINES_SHOWN = 150;
const EVERY_SEAT = -1;

export function LogPanel({ session, match, log }: { session: Session; match: MatchOutline; log: BrainLog }) {
  const [seat, setSeat] = useState(EVERY_SEAT);
  const [sought, setSought] = useState("");
  const list = useRef<HTMLOListElement>(null);
  const lines = useMemo(
    () => linesMatching(log.lines, seat === EVERY_SEAT ? undefined : seat, sought),
    [log, seat, sought],
  );
  const written = countUpTo(lines, session.tick);
  useLayoutEffect(() => {
    const current = list.current?.querySelector<HTMLElement>("[aria-current]");
    list.current?.scrollTo(0, current ? current.offsetTop - list.current.clientHeight / 2 : 0);
  }, [lines, written]);

  const rows = useMemo(() => {
    const first = Math.max(0, written - LINES_SHOWN);
    const ahead = session.options.hideResult ? 0 : LINES_SHOWN;
    return lines.slice(first, written + ahead).map(({ tick, seat, kind, text }, offset) => {
      const place = first + offset;
      const writer = match.seats[seat];
      return (
        <li
          key={place}
          class={place < written ? kind : `${kind} ahead`}
          aria-current={place === written - 1 ? "time" : undefined}
        >
          <button
            title={`Tick ${tick}`}
            onClick={({ currentTarget, detail }) => {
              session.stopAt(tick);
              if (detail > 0) currentTarget.blur();
            }}
          >
            <span class="muted">{clockOf(tick)}</span>
            {writer && <SeatBadge {...writer} />}
            <bdi>{text}</bdi>
          </button>
        </li>
      );
    });
  }, [lines, written]);

  const writers = namesOfSeats(match.seats)
    .map((name, number): Option<number> => [number, name])
    .filter(([number]) => match.seats[number]?.package);
  return (
    <section class="panel side-panel log" aria-label="Log">
      <header>
        {writers.length > 1 && (
          <Choice
            label="Seat"
            value={seat}
            options={[[EVERY_SEAT, "Every seat"], ...writers]}
            onChange={setSeat}
          />
        )}
        <input
          class="field"
          type="search"
          aria-label="Find in the log"
          placeholder="Find"
          value={sought}
          onInput={({ currentTarget }) => setSought(currentTarget.value)}
        />
      </header>
      <ol ref={list}>{rows}</ol>
      {lines.length === 0 && <p class="muted">{sought ? "No line has that." : "Nothing was written."}</p>}
      {log.dropped > 0 && <p class="trouble">{counted(log.dropped, "more line")} did not fit.</p>}
    </section>
  );
}
