// The economy and the armies over time.
import { useMemo } from "preact/hooks";

import { SeatBadge } from "../app/widgets";
import { clockOf, namesOfSeats } from "../app/wording";
import type { Sample, SeatSample } from "../net/api";
import { type Livery, seatColour } from "../render";
import type { MatchOutline, Session } from "./session";

const WIDTH = 280;
const HEIGHT = 64;
const MOST_FIGURES = 4;
/** Teams differ in their dashes as well as in colour. */
const DASHES = ["", "6 3", "2 3", "9 3 2 3"];
const MEASURES: readonly { key: keyof SeatSample; title: string }[] = [
  { key: "army_value", title: "Army value" },
  { key: "metal_income", title: "Metal income" },
  { key: "energy_income", title: "Energy income" },
];

const figure = (value: number) => value.toLocaleString("en", { maximumFractionDigits: value < 100 ? 1 : 0 });

interface GraphProps {
  readonly measure: (typeof MEASURES)[number];
  readonly samples: readonly Sample[];
  readonly seats: readonly (Livery & { seat: number })[];
  readonly tick: number;
}

function Graph({ measure: { key, title }, samples, seats, tick }: GraphProps) {
  const first = samples[0]?.tick ?? 0;
  const span = Math.max(1, (samples.at(-1)?.tick ?? 0) - first);
  const xOf = (at: number) => Math.max(0, Math.min(1, (at - first) / span)) * WIDTH;
  const lines = useMemo(() => {
    const peakOf = (sample: Sample) => Math.max(...seats.map(({ seat }) => sample.seats[seat]?.[key] ?? 0));
    const peak = samples.reduce((most, sample) => Math.max(most, peakOf(sample)), 1);
    return seats.map(({ seat, team, colour }) => {
      const points = samples.flatMap(({ tick, seats }) => {
        const value = seats[seat]?.[key];
        return value === undefined ? [] : [xOf(tick), HEIGHT - 2 - (value / peak) * (HEIGHT - 8)];
      });
      return (
        <polyline
          key={seat}
          points={points.map((part) => part.toFixed(1)).join(" ")}
          stroke={seatColour(colour)}
          stroke-dasharray={DASHES[team % DASHES.length]}
        />
      );
    });
  }, [samples, seats]);

  const now = samples.filter((sample) => sample.tick <= tick).at(-1) ?? samples[0];
  return (
    <figure class="graph">
      <figcaption>
        <span class="caption">{title}</span>
        {seats.length <= MOST_FIGURES &&
          seats.map(({ seat, team, colour }) => (
            <span key={seat}>
              <SeatBadge colour={colour} team={team} /> {figure(now?.seats[seat]?.[key] ?? 0)}
            </span>
          ))}
      </figcaption>
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} preserveAspectRatio="none" role="img" aria-label={title}>
        {lines}
        <path class="cursor" d={`M${xOf(tick).toFixed(1)} 0V${HEIGHT}`} />
      </svg>
    </figure>
  );
}

export function GraphsPanel({ session, match }: { session: Session; match: MatchOutline }) {
  const { history, tick } = session;
  const viewTeam = session.reel.current?.view.legend.team;
  const seats = useMemo(
    () =>
      match.seats
        .map(({ team, colour }, seat) => ({ seat, team, colour }))
        .filter(({ team }) => viewTeam === undefined || team === viewTeam),
    [match, viewTeam],
  );
  const count = history.samples.filter((sample) => !session.options.hideResult || sample.tick <= tick).length;
  const samples = useMemo(() => history.samples.slice(0, count), [history.samples, count]);
  const names = namesOfSeats(match.seats);

  return (
    <section class="panel side-panel" aria-label="Graphs">
      {MEASURES.map((measure) => (
        <Graph key={measure.key} measure={measure} samples={samples} seats={seats} tick={tick} />
      ))}
      <div class="graph-axis muted">
        <span>{clockOf(samples[0]?.tick ?? 0)}</span>
        <span>{clockOf(samples.at(-1)?.tick ?? 0)}</span>
      </div>
      <div class="graph-legend">
        {seats.map(({ seat, team, colour }) => (
          <span key={seat}>
            <SeatBadge colour={colour} team={team} /> <bdi>{names[seat]}</bdi>
          </span>
        ))}
      </div>
    </section>
  );
}
