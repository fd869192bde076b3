// A campaign's map, with the path that the career has taken, and the story of each place.
import "./campaign_map.css";

import { useState } from "preact/hooks";

import { counted } from "../app/wording";
import {
  type CareerDetails,
  type CareerDetails_Node as Node,
  CareerDetails_Node_Kind as Kind,
} from "../generated/games/frontline/v1/campaign_pb";
import { inWords } from "../mission/briefing";
import { Facts, ObjectiveLine, Part, Story } from "../mission/parts";
import { isSuccess } from "../mission/result_sheet";
import { climateOf, landColour } from "../render/ground/climate";
import { HEIGHT, nameSides, placeOf, WIDTH } from "./map_layout";
import { type Reach, reachOf, type Road, roadsOf } from "./roads";

/** A road stops this short of a place's middle. */
const CLEARANCE = 20;
const LOWLAND = 30;
const CONTOUR = "M-90 0C-95-40-40-70 5-55S100-50 92-5 50 45 10 58-85 45-90 0z";

const REACHES: Record<Reach, string> = {
  behind: "behind you",
  here: "you are here",
  ahead: "ahead",
  closed: "passed by",
};
const ENDINGS: Partial<Record<Kind, readonly [name: string, sign: string]>> = {
  [Kind.VICTORY]: ["victory", "★"],
  [Kind.DEFEAT]: ["defeat", "✕"],
};

/** How the last mission there ended. */
function signOfPast({ path }: CareerDetails, { name }: Node): string {
  const last = path.filter(({ node }) => node === name).at(-1);
  return last && isSuccess(last) ? "✓" : "✕";
}

function Way({ road }: { road: Road }) {
  const [from, to] = [placeOf(road.from), placeOf(road.to)];
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const turn = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const end = length - CLEARANCE;
  return (
    <g
      class={`way ${road.reach} ${road.harder ? "harder" : ""}`}
      transform={`translate(${from.x} ${from.y}) rotate(${turn})`}
    >
      <path class="line" d={`M${CLEARANCE - 4} 0H${end - 6}`} />
      <path class="head" d={`M${end} 0l-10-5v10z`} />
    </g>
  );
}

/** A patch of its terrain under each place. */
function Land({ node, turn }: { node: Node; turn: number }) {
  const { x, y } = placeOf(node);
  const fill = `rgb(${landColour(climateOf(node.terrain), LOWLAND).join(" ")})`;
  return [1.25, 0.85, 0.5].map((size) => (
    <path
      key={size}
      class="land"
      fill={fill}
      d={CONTOUR}
      transform={`translate(${x} ${y}) rotate(${turn + size * 24}) scale(${size})`}
    />
  ));
}

function Place({ details, node }: { details: CareerDetails; node: Node }) {
  const reach = reachOf(details, node.name);
  const [ending] = ENDINGS[node.kind] ?? [];
  const missions = reach === "here" ? `${details.step + 1} of ${node.steps}` : node.steps;
  return (
    <div class="column" aria-live="polite">
      <h3>
        <bdi>{node.title}</bdi> <span class="tag">{REACHES[reach]}</span>
      </h3>
      {ending ? (
        <p class="muted">The campaign ends here, in {ending}.</p>
      ) : (
        <>
          <Facts
            facts={[
              ["Terrain", inWords(node.terrain)],
              ["Difficulty", inWords(node.difficulty)],
              [reach === "here" ? "Mission" : "Missions", missions],
            ]}
          />
          <Story paragraphs={node.story} />
        </>
      )}
    </div>
  );
}

function Chronicle({ details: { path, story } }: { details: CareerDetails }) {
  const prologue = <Story paragraphs={story} />;
  if (path.length === 0) return <Part title="How it began">{prologue}</Part>;
  return (
    <div class="column">
      <Part title={`The road so far: ${counted(path.length, "mission")}`}>
        <ol class="objectives">
          {path.map((fought, at) => (
            <li key={at}>
              <ObjectiveLine
                standing={isSuccess(fought) ? "met" : "failed"}
                required
                text={fought.title}
                note={`Grade ${fought.grade}: ${fought.branch ? "poor" : "good"}`}
              />
            </li>
          ))}
        </ol>
      </Part>
      <details>
        <summary class="caption">How it began</summary>
        {prologue}
      </details>
    </div>
  );
}

export function CampaignMap({ details }: { details: CareerDetails }) {
  const [picked, setPicked] = useState<string>();
  const shown = details.nodes.find(({ name }) => name === (picked ?? details.node));
  const roads = roadsOf(details);
  const sides = nameSides(details.nodes, roads);
  return (
    <div class="sheet column">
      <figure class="campaign-map">
        <div class="campaign-sheet" role="group" aria-label="The campaign's map">
          <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} aria-hidden="true">
            {details.nodes.map(
              (node, at) =>
                node.kind === Kind.MISSIONS && <Land key={node.name} node={node} turn={at * 67} />,
            )}
            {roads.map((road, at) => (
              <Way key={at} road={road} />
            ))}
          </svg>
          {details.nodes.map((node, at) => {
            const { x, y } = placeOf(node);
            const reach = reachOf(details, node.name);
            const [ending = "", sign] = ENDINGS[node.kind] ?? [];
            return (
              <button
                key={node.name}
                class={`place ${reach} ${ending}`}
                style={{ left: `${(100 * x) / WIDTH}%`, top: `${(100 * y) / HEIGHT}%` }}
                aria-label={`${node.title}, ${REACHES[reach]}`}
                aria-pressed={node === shown}
                onClick={() => setPicked(node.name)}
              >
                {sign ?? (reach === "behind" && signOfPast(details, node))}
                <bdi class={sides[at]}>{node.title}</bdi>
              </button>
            );
          })}
        </div>
        <figcaption class="muted">
          <span class="taken">Your path</span>
          <span>After a good grade</span>
          <span class="harder">After a poor grade</span>
        </figcaption>
      </figure>
      <div class="columns">
        {shown && <Place details={details} node={shown} />}
        <Chronicle details={details} />
      </div>
    </div>
  );
}
