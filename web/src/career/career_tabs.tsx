// The sheets of a career, which its own screen, its room and the end of its missions all have.
import "./career.css";

import type { Tab } from "../app/tabs";
import { amount } from "../app/wording";
import type { Debriefing } from "../generated/games/frontline/v1/campaign_pb";
import { Part } from "../mission/parts";
import { ResultSheet } from "../mission/result_sheet";
import { CampaignMap } from "./campaign_map";
import { type Desk, isOngoing } from "./desk";
import { HangarSheet } from "./hangar_sheet";

function Return({ steps, creditsBefore }: Debriefing) {
  return (
    <Part title="Back at base">
      <ol class="return-steps">
        {steps.map(({ name, title, lines, credits }, at) => {
          const change = credits - (steps[at - 1]?.credits ?? creditsBefore);
          return (
            <li key={name}>
              <b>{title}</b>
              <div class="muted">
                {lines.map((line, row) => (
                  <p key={row}>{line}</p>
                ))}
              </div>
              {change !== 0 && (
                <span class={change > 0 ? "good" : "bad"}>
                  {(change > 0 ? "+" : "−") + amount(Math.abs(change))}
                </span>
              )}
            </li>
          );
        })}
        <li>
          <b>Credits</b>
          <span class="muted">There were {amount(creditsBefore)} before.</span>
          <b>{amount(steps.at(-1)?.credits ?? creditsBefore)}</b>
        </li>
      </ol>
    </Part>
  );
}

export function careerTabs(desk: Desk): { map: Tab; hangar?: Tab; debriefing?: Tab } {
  const { debriefing, equipment, hangar } = desk.details;
  return {
    map: { title: "Campaign", sheet: <CampaignMap details={desk.details} /> },
    hangar:
      hangar && equipment && isOngoing(desk.summary)
        ? { title: "Hangar", sheet: <HangarSheet desk={desk} hangar={hangar} equipment={equipment} /> }
        : undefined,
    debriefing: debriefing?.result && {
      title: "Last mission",
      sheet: (
        <div class="sheet column">
          <h3 class="mission-title">
            <bdi>{debriefing.encounter?.title}</bdi>
          </h3>
          <ResultSheet
            result={debriefing.result}
            equipment={equipment}
            threshold={debriefing.encounter?.threshold}
          />
          <Return {...debriefing} />
        </div>
      ),
    },
  };
}
