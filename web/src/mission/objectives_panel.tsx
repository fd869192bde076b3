// A mission over the battlefield: its objectives, its roster, and what comes over the radio.
import "./objectives_panel.css";

import { clockOf } from "../app/wording";
import {
  givenObjectives,
  type MissionLegend,
  MissionState,
  ObjectiveState,
  type Point,
  type View,
} from "../records";
import { ObjectiveLine, type Standing } from "./parts";
import { newsOf, noteOn, radioLog, statusOf, timeLeft } from "./progress";

const STANDINGS: Partial<Record<ObjectiveState, Standing>> = {
  [ObjectiveState.MET]: "met",
  [ObjectiveState.FAILED]: "failed",
};

interface Props {
  readonly view: View;
  readonly mission: MissionLegend;
  readonly onLook: (place: Point) => void;
  readonly onBriefing: (() => void) | undefined;
}

function Objectives({ view, onLook }: Props) {
  return (
    <ul class="objectives">
      {givenObjectives(view).map((objective) => {
        const { index, state, marker, number, text, required } = objective;
        const standing = STANDINGS[state] ?? "open";
        const line = (
          <ObjectiveLine
            {...{ standing, text, required }}
            number={marker && number}
            note={noteOn(objective, view.tick)}
          />
        );
        return (
          <li key={index}>
            {marker && standing === "open" ? (
              <button title="Look there" onClick={() => onLook(marker)}>
                {line}
              </button>
            ) : (
              line
            )}
          </li>
        );
      })}
    </ul>
  );
}

function Roster({ view, mission, onLook }: Props) {
  return (
    <div class="roster" role="group" aria-label="Roster">
      {view.members.map(({ index, unit: id }) => {
        const unit = view.unit(id);
        const whole = (unit && view.legend.unitTypes[unit.type]?.health) || 1;
        const name = mission.members[index];
        return (
          <button
            key={index}
            disabled={!unit}
            title={unit ? "Look there" : "Destroyed"}
            onClick={() => unit && onLook(unit)}
          >
            <bdi>{name}</bdi>
            <meter aria-hidden="true" low={0.35} high={0.7} optimum={1} value={(unit?.health ?? 0) / whole} />
          </button>
        );
      })}
    </div>
  );
}

export function ObjectivesPanel(props: Props) {
  const { view, mission, onBriefing } = props;
  const log = radioLog(view).reverse();
  const isRunning = (view.mission?.state ?? MissionState.UNDER_WAY) <= MissionState.COMPLETE;
  return (
    <section class="panel side-panel mission-panel" aria-label="Objectives">
      <header>
        <h2 class="caption">Objectives</h2>
        {mission.timeLimit > 0 && isRunning && (
          <span class="trouble">{timeLeft(mission.timeLimit, view.tick)}</span>
        )}
        {onBriefing && (
          <button class="button small" onClick={onBriefing}>
            Briefing
          </button>
        )}
      </header>
      {!view.mission && <p class="muted">This side's view has none.</p>}
      <Objectives {...props} />
      <Roster {...props} />
      {log.length > 0 && (
        <details>
          <summary class="muted">Radio log ({log.length})</summary>
          <ul class="plain">
            {log.map(({ key, tick, from, text }) => (
              <li key={key}>
                <span class="muted">{clockOf(tick)}</span> <bdi class="speaker">{from}</bdi> <bdi>{text}</bdi>
              </li>
            ))}
          </ul>
        </details>
      )}
    </section>
  );
}

export function Radio({ view }: { view: View }) {
  return (
    <div class="radio" role="log" aria-label="Radio">
      {newsOf(view).map(({ key, from, text, mood }) => (
        <p key={key} class={`panel ${mood}`}>
          <bdi class="caption">{from}</bdi> <bdi>{text}</bdi>
        </p>
      ))}
    </div>
  );
}

export function OutcomeBanner({ view }: { view: View }) {
  const [text, mood] = statusOf(view) ?? [];
  return text ? (
    <p class={`panel outcome ${mood}`} role="status">
      {text}
    </p>
  ) : null;
}
