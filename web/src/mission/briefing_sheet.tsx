// What the players are told before a mission.
import type { Briefing } from "../generated/games/frontline/v1/mission_pb";
import { conditionsOf } from "./briefing";
import { Facts, ObjectiveLine, Part, Story } from "./parts";
import { Sketch } from "./sketch";

export function BriefingSheet({ briefing }: { briefing: Briefing }) {
  return (
    <div class="sheet columns">
      <div class="column">
        <Story paragraphs={briefing.paragraphs} />
        <Part title="Objectives">
          <ul class="objectives">
            {briefing.objectives.map(({ text, required }, at) => (
              <li key={at}>
                <ObjectiveLine standing="open" text={text} required={required} />
              </li>
            ))}
          </ul>
        </Part>
      </div>
      <div class="column">
        {briefing.sketch && <Sketch sketch={briefing.sketch} terrain={briefing.terrain} />}
        <Facts facts={conditionsOf(briefing)} />
      </div>
    </div>
  );
}
