// The user's careers on the home screen, and the ways to a new one.
import { useState } from "preact/hooks";

import { OpenFileButton } from "../app/files";
import { usePolled } from "../app/lobby";
import { hashOf } from "../app/routes";
import { Choice, Dialog, Row, Trouble } from "../app/widgets";
import { asSentence, counted, listed } from "../app/wording";
import { CareerProgress_Fate as Fate, type CareerSummary } from "../generated/protocol/v1/career_pb";
import type { Catalog } from "../generated/protocol/v1/lobby_pb";
import { inWords } from "../mission/briefing";
import { Picker } from "../mission/picker";
import type { LobbyClient } from "../net/lobby_client";
import { type CareerRequest, careerRequest, isOngoing, nameOfPlayer } from "./desk";

const REFRESH_MS = 5000;
/** As protocol/limits.hpp has it. */
const MAX_CAREER_FILE_BYTES = 60 * 1024;

/** Gives why not, or goes to the career's screen. */
async function makeCareer(lobby: LobbyClient, request: CareerRequest): Promise<string> {
  lobby.takeOwnName();
  const { career, refusal } = await lobby.ask(careerRequest(request));
  const id = career?.career?.summary?.id;
  if (id) location.hash = hashOf({ screen: "career", id });
  return asSentence(refusal);
}

function ImportButton({ lobby, onTrouble }: { lobby: LobbyClient; onTrouble: (why: string) => void }) {
  return (
    <OpenFileButton
      label="Import a career"
      maxBytes={MAX_CAREER_FILE_BYTES}
      onRead={(value) => void makeCareer(lobby, { case: "importFile", value }).then(onTrouble)}
      onFailure={onTrouble}
    />
  );
}

function tagOf({ progress, room, inMission }: CareerSummary): [text: string, style: string] {
  if (progress?.fate === Fate.VICTORY) return ["Won", "live"];
  if (progress?.fate === Fate.DEFEAT) return ["Lost", ""];
  if (inMission) return ["Live", "live"];
  return room ? ["Briefing", "waiting"] : ["At base", ""];
}

function CareerRow({ career }: { career: CareerSummary }) {
  const { id, name, players, progress } = career;
  const [tag, style] = tagOf(career);
  const details = [
    progress?.campaignTitle !== name && progress?.campaignTitle,
    progress?.nextMission && `Next: ${progress.nextMission}`,
    `${counted(progress?.missionsPlayed ?? 0, "mission")} fought`,
    listed(players.filter(({ key }) => key).map(nameOfPlayer)),
  ];
  return (
    <li class="match-row">
      <span class={`tag ${style}`}>{tag}</span>
      <div class="match-row-text">
        <bdi class="match-row-seats">{name}</bdi>
        <div class="muted">{details.filter(Boolean).join(" · ")}</div>
      </div>
      <div class="actions">
        <a class={isOngoing(career) ? "button primary" : "button"} href={hashOf({ screen: "career", id })}>
          {isOngoing(career) ? "Continue" : "Look back"}
        </a>
      </div>
    </li>
  );
}

export function CareerList({ lobby }: { lobby: LobbyClient }) {
  const [{ answer }] = usePolled(lobby, careerRequest({ case: "list", value: true }), REFRESH_MS);
  const [trouble, setTrouble] = useState("");
  const careers = answer?.career?.careers;
  if (!careers?.length) return null;
  return (
    <section aria-label="Your careers">
      <header>
        <h2>Your careers</h2>
        <ImportButton lobby={lobby} onTrouble={setTrouble} />
      </header>
      {trouble && (
        <p class="banner" role="alert">
          {trouble}
        </p>
      )}
      <ul class="match-list">
        {careers.map((career) => (
          <CareerRow key={career.id} career={career} />
        ))}
      </ul>
    </section>
  );
}

export function NewCareerDialog(props: { lobby: LobbyClient; catalog: Catalog; onClose: () => void }) {
  const { campaigns } = props.catalog;
  const [wish, setWish] = useState({ campaign: campaigns[0]?.name ?? "", battleSet: "", name: "" });
  const [trouble, setTrouble] = useState("");
  const [busy, setBusy] = useState(false);
  const { title, battleSets = [] } = campaigns.find(({ name }) => name === wish.campaign) ?? {};
  const begin = (event: Event) => {
    event.preventDefault();
    setBusy(true);
    void makeCareer(props.lobby, { case: "begin", value: { ...wish, name: wish.name.trim() } })
      .then(setTrouble)
      .then(() => setBusy(false));
  };
  return (
    <Dialog title="Begin a campaign" onClose={props.onClose}>
      <form class="form" onSubmit={begin}>
        <Picker
          label="Campaign"
          entries={campaigns}
          chosen={wish.campaign}
          onChange={(campaign) => setWish({ ...wish, campaign, battleSet: "" })}
        />
        {battleSets.length > 1 && (
          <Row label="Battle set">
            <Choice
              label="Battle set"
              value={wish.battleSet || battleSets[0]!}
              options={battleSets.map((name) => [name, inWords(name)])}
              onChange={(battleSet) => setWish({ ...wish, battleSet })}
            />
          </Row>
        )}
        <Row label="Call it">
          <input
            class="field"
            aria-label="Career name"
            placeholder={title}
            maxLength={32}
            value={wish.name}
            onInput={({ currentTarget }) => setWish({ ...wish, name: currentTarget.value })}
          />
        </Row>
        <p class="muted">
          The server keeps your career from one evening to the next. Friends can join it at any time.
        </p>
        <Trouble text={trouble} />
        <button class="button primary large" disabled={busy} autofocus>
          Begin
        </button>
        <ImportButton lobby={props.lobby} onTrouble={setTrouble} />
      </form>
    </Dialog>
  );
}
