// How a mission went: its grade, objectives, tallies, crews and salvage.
import { clockOf } from "../app/wording";
import {
  type Equipment,
  type MissionResult,
  MissionResult_Objective_State as State,
  MissionResult_Outcome,
} from "../generated/games/frontline/v1/mission_pb";
import { inWords } from "./briefing";
import { salvageOf } from "./loadout";
import { Facts, ObjectiveLine, Part, Soundness, type Standing } from "./parts";

const STANDINGS: Partial<Record<State, Standing>> = { [State.MET]: "met", [State.FAILED]: "failed" };

export const isSuccess = ({ outcome }: { outcome: MissionResult_Outcome }) =>
  outcome === MissionResult_Outcome.SUCCESS;

interface Props {
  readonly result: MissionResult;
  readonly equipment: Equipment | undefined;
  /** A campaign's, for the grade. */
  readonly threshold?: number;
}

function Grade({ result, threshold }: Props) {
  const isGood = threshold === undefined ? isSuccess(result) : result.grade <= threshold;
  const meaning =
    threshold !== undefined && `Where the campaign forks, ${threshold} or less takes the better road.`;
  return (
    <div class={isGood ? "grade good" : "grade bad"} role="group" aria-label="Grade">
      <strong>{result.grade}</strong>
      <p>
        <b>{inWords(result.gradeName)}</b>{" "}
        <span class="muted">Grades go from 0, the best, to 5. {meaning}</span>
      </p>
    </div>
  );
}

function Crews({ roster }: MissionResult) {
  return (
    <table class="table">
      <thead>
        <tr class="caption">
          <th>Crew</th>
          <th>Health</th>
          <th>Machine</th>
          <th>Kills</th>
        </tr>
      </thead>
      <tbody>
        {roster.map(({ name, crewHealth, condition, destroyed, kills }, at) => (
          <tr key={at}>
            <th>
              <bdi>{name}</bdi>
            </th>
            <td>
              {crewHealth ? (
                <Soundness label="Health" percent={crewHealth} />
              ) : (
                <span class="lost">Dead</span>
              )}
            </td>
            <td>
              {destroyed ? (
                <span class="lost">Destroyed</span>
              ) : (
                <Soundness label="Machine" percent={condition} />
              )}
            </td>
            <td>{kills}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Items({ items }: { items: readonly string[] }) {
  return (
    <ul class="items">
      {items.map((item) => (
        <li key={item}>{item}</li>
      ))}
    </ul>
  );
}

function Tally({
  title,
  result,
  count,
}: {
  title: string;
  result: MissionResult;
  count: "destroyed" | "lost";
}) {
  const tallies = result.tallies.filter((tally) => tally[count] > 0);
  if (tallies.length === 0) return null;
  return (
    <Part title={title}>
      <Items items={tallies.map((tally) => `${tally[count]} × ${tally.title}`)} />
    </Part>
  );
}

export function ResultSheet(props: Props) {
  const { result, equipment } = props;
  const salvage = salvageOf(result, equipment);
  const tallies = [
    ["Time", clockOf(result.ticks)],
    ["Kills", result.kills],
    ["Losses", result.losses],
  ] as const;
  return (
    <div class="columns">
      <div class="column">
        <Grade {...props} />
        <Part title="Objectives">
          <ul class="objectives">
            {result.objectives.map(({ text, required, state }, at) => (
              <li key={at}>
                <ObjectiveLine standing={STANDINGS[state] ?? "open"} text={text} required={required} />
              </li>
            ))}
          </ul>
        </Part>
        <Part title="Salvage">
          {salvage.length > 0 ? <Items items={salvage} /> : <p>Nothing was recovered.</p>}
        </Part>
      </div>
      <div class="column">
        <Facts facts={tallies} />
        <Crews {...result} />
        <Tally title="Destroyed" result={result} count="destroyed" />
        <Tally title="Lost" result={result} count="lost" />
      </div>
    </div>
  );
}
