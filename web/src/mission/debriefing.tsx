// The end of a mission, over its battlefield. In a campaign it goes on to the map and the hangar.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { Tabs } from "../app/tabs";
import { asSentence } from "../app/wording";
import { careerTabs } from "../career/career_tabs";
import { deskAfter } from "../career/desk";
import { CampaignEnding } from "../career/ending";
import type { Briefing, MissionResult } from "../generated/games/frontline/v1/mission_pb";
import type { Room } from "../net/room";
import { isSuccess, ResultSheet } from "./result_sheet";

interface Props {
  readonly title: string;
  readonly result: MissionResult;
  readonly briefing: Briefing | undefined;
  readonly room: Room | undefined;
  readonly dismiss: ComponentChildren;
  /** The ways on. */
  readonly children: ComponentChildren;
}

export function Debriefing({ title, result, briefing, room, dismiss, children }: Props) {
  const sheet = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => sheet.current?.focus(), []);
  const desk = room && deskAfter(room);
  const career = desk && careerTabs(desk);
  const plain = {
    title: "Debriefing",
    sheet: (
      <div class="sheet">
        <ResultSheet result={result} equipment={briefing?.equipment} />
      </div>
    ),
  };
  return (
    <div class="veil over-panels">
      <section class={`panel debriefing ${isSuccess(result) ? "good" : "bad"}`} aria-label="Result">
        <header>
          <div role="status">
            <h2>{isSuccess(result) ? "Mission accomplished" : "Mission failed"}</h2>
            <p class="muted">
              <bdi>{title}</bdi>
              {result.reason && ` · ${asSentence(result.reason)}`}
            </p>
          </div>
          {dismiss}
        </header>
        <div class="debriefing-body" tabIndex={-1} ref={sheet}>
          {desk && <CampaignEnding details={desk.details} />}
          <Tabs
            label="After the mission"
            tabs={[
              { ...plain, sheet: career?.debriefing?.sheet ?? plain.sheet },
              career?.map,
              career?.hangar,
            ]}
          />
        </div>
        <footer class="actions">
          {room?.state.career?.summary?.inMission && <span class="muted">Saving the result…</span>}
          {children}
        </footer>
      </section>
    </div>
  );
}
