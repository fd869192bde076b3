// A career between its missions, and after its end.
import { useState } from "preact/hooks";

import { useTitle } from "../app/hooks";
import { KeyReminder } from "../app/key_dialog";
import { usePolled } from "../app/lobby";
import { enterCareerRoom } from "../app/new_match";
import { Tabs } from "../app/tabs";
import { HomeButton, Icon, Notice } from "../app/widgets";
import { asSentence } from "../app/wording";
import type { LobbyClient } from "../net/lobby_client";
import { careerTabs } from "./career_tabs";
import { Company } from "./company";
import { type AskCareer, careerRequest, type Desk, deskOf, isOngoing } from "./desk";
import { CampaignEnding } from "./ending";

const REFRESH_MS = 2000;
/** All that is wanted of the directory is the user's key, which does not change. */
const KEY_REFRESH_MS = 20_000;

function NextMission({ desk: { summary, details } }: { desk: Desk }) {
  const node = details.nodes.find(({ name }) => name === details.node);
  const action = summary.inMission ? "Join the mission" : "Go to the briefing";
  return (
    <section class="card form next-mission" aria-label="Next mission">
      <div>
        <p class="caption">{summary.inMission ? "Under way" : "Next mission"}</p>
        <h2>{details.missionTitle}</h2>
        <p class="muted">
          <bdi>{node?.title}</bdi>
          {node && node.steps > 1 && `, mission ${details.step + 1} of ${node.steps}`}
        </p>
      </div>
      {details.trouble && <p class="trouble">{asSentence(details.trouble)}</p>}
      {summary.room && !summary.inMission && <p class="trouble">Its briefing has begun.</p>}
      <button
        class="button primary large"
        disabled={Boolean(details.trouble)}
        onClick={() => enterCareerRoom(summary)}
      >
        {action}
      </button>
    </section>
  );
}

export function CareerScreen({ lobby, id }: { lobby: LobbyClient; id: string }) {
  const [listed] = usePolled(lobby, { case: "list", value: true }, KEY_REFRESH_MS);
  const [shown, take] = usePolled(lobby, careerRequest({ case: "show", value: id }), REFRESH_MS);
  const [refusal, setRefusal] = useState("");
  const ask: AskCareer = async (request) => {
    const answer = await lobby.ask(careerRequest(request));
    setRefusal(answer.refusal);
    if (answer.career?.career) take(answer);
    return answer.career;
  };
  const { career, invitation = "" } = shown.answer?.career ?? {};
  const key = listed.answer?.directory?.key;
  const desk = key === undefined ? undefined : deskOf(career, key, ask);
  useTitle(desk?.summary.name ?? "Career");
  if (!desk) {
    return (
      <Notice
        title={shown.refusal ? "This career cannot be shown" : "Loading the career"}
        busy={!shown.refusal}
      >
        <p>{asSentence(shown.refusal ?? "")}</p>
        <HomeButton />
      </Notice>
    );
  }

  const { summary, details } = desk;
  const tabs = careerTabs(desk);
  const trouble = refusal || shown.refusal;
  return (
    <main class="room mission-room career-screen">
      <header class="room-head">
        <a class="brand" href="#/" aria-label="Muster home">
          <Icon name="logo" />
        </a>
        <h1>
          <bdi>{summary.name}</bdi>
        </h1>
        {details.title !== summary.name && <bdi class="muted">{details.title}</bdi>}
        <HomeButton />
      </header>
      <div class="room-main">
        <CampaignEnding details={details} />
        <section class="card">
          <Tabs label="The career" tabs={[tabs.map, tabs.hangar, tabs.debriefing]} />
        </section>
      </div>
      <div class="room-main">
        {isOngoing(summary) && <NextMission desk={desk} />}
        <Company desk={desk} invitation={invitation} />
        <KeyReminder />
      </div>
      {trouble && (
        <p class="banner career-trouble" role="alert">
          {asSentence(trouble)}
        </p>
      )}
    </main>
  );
}
