import "./home.css";

import { useState } from "preact/hooks";

import { CareerList, NewCareerDialog } from "../career/career_list";
import type { Directory } from "../generated/protocol/v1/lobby_pb";
import { MissionDialog } from "../mission/mission_dialog";
import { fetchReplays, fetchRooms, type MatchListing, type Site } from "../net/api";
import type { LobbyClient } from "../net/lobby_client";
import { browserShelf } from "../net/storage";
import { useFetched, useTitle } from "./hooks";
import { KeyDialog } from "./key_dialog";
import { usePolled } from "./lobby";
import { MatchRow } from "./match_row";
import { ComputerDialog, NewRoomDialog } from "./new_match_dialog";
import { Checkbox, Icon, NameField } from "./widgets";

const ROOMS_REFRESH_MS = 2000;
const REPLAYS_REFRESH_MS = 8000;
const FIRST_SHOWN = 12;

function whyNoNewRoom(directory: Directory | undefined): string | undefined {
  if (directory?.server?.acceptsRooms === false) return "The server takes no new rooms just now.";
  if (directory?.mayCreate === false) return "Only people whom the operator has named make rooms here.";
  return undefined;
}

function MatchList(props: {
  matches?: readonly MatchListing[];
  directory?: Directory;
  none: string;
  hideResults: boolean;
}) {
  const [showsAll, setShowsAll] = useState(false);
  const { matches } = props;
  if (!matches?.length) return <p class="match-list none">{matches ? props.none : "Loading…"}</p>;
  return (
    <>
      <ul class="match-list">
        {(showsAll ? matches : matches.slice(0, FIRST_SHOWN)).map((match) => (
          <MatchRow
            key={match.match_id}
            match={match}
            summary={props.directory?.rooms.find(({ matchId }) => matchId === match.match_id)}
            catalog={props.directory?.catalog}
            hideResult={props.hideResults}
          />
        ))}
      </ul>
      {!showsAll && matches.length > FIRST_SHOWN && (
        <button class="button" onClick={() => setShowsAll(true)}>
          Show all {matches.length}
        </button>
      )}
    </>
  );
}

/** Two armies' arrows over the contours of a staff map. */
function HeroArt() {
  const contours = [0, 1, 2, 3, 4, 5];
  const ranks = [0, 1, 2, 3, 4, 5, 6];
  return (
    <svg class="hero-art" viewBox="0 0 420 240" aria-hidden="true">
      {contours.map((ring) => (
        <path
          key={ring}
          class="contour"
          transform={`translate(230 120) rotate(${ring * 7}) scale(${0.35 + ring * 0.36})`}
          d="M-90 0C-95-40-40-70 5-55S100-50 92-5 50 45 10 58-85 45-90 0z"
        />
      ))}
      <path class="front" d="M250 0C200 60 270 100 225 145S230 210 205 240" />
      <path class="thrust west" d="M70 175C110 165 150 140 188 112m-20 1 20-1-6 19" />
      <path class="thrust east" d="M385 55C345 60 310 75 272 100m7-19-7 19 20 1" />
      {ranks.map((rank) => {
        const [across, down] = [(rank % 3) * 22 + rank * 3, Math.floor(rank / 3) * 22 - (rank % 3) * 7];
        return (
          <g key={rank}>
            <circle class="west" cx={82 + across} cy={72 + down} r="5.5" />
            <path class="east" d={`M${292 + across} ${146 + down}l7 12h-14z`} />
          </g>
        );
      })}
    </svg>
  );
}

export function Home({ site, lobby }: { site: Site; lobby: LobbyClient }) {
  const rooms = useFetched(fetchRooms, ROOMS_REFRESH_MS);
  const replays = useFetched(fetchReplays, REPLAYS_REFRESH_MS);
  const [listed] = usePolled(lobby, { case: "list", value: true }, ROOMS_REFRESH_MS);
  const directory = listed.answer?.directory;
  const catalog = directory?.catalog;
  const serverName = directory?.server?.name;
  const [dialog, setDialog] = useState<"computer" | "room" | "campaign" | "mission" | "key">();
  const [hideResults, setHideResults] = useState(browserShelf.read("hide-results") === "1");
  useTitle("");

  const changeHiding = (hide: boolean) => {
    setHideResults(hide);
    browserShelf.write("hide-results", hide ? "1" : "0");
  };
  const close = () => setDialog(undefined);
  const hindrance = whyNoNewRoom(directory);
  const current = rooms.value?.filter((room) => room.state !== "over");
  const opener = (opens: typeof dialog, label: string, style = "") => (
    <button class={`button large ${style}`} disabled={Boolean(hindrance)} onClick={() => setDialog(opens)}>
      {label}
    </button>
  );
  return (
    <main class="home">
      <header class="home-bar">
        <span class="brand">
          <Icon name="logo" /> Muster
        </span>
        <bdi class="muted server-name">{serverName !== "Muster" && serverName}</bdi>
        <NameField />
      </header>
      {rooms.failure && (
        <p class="banner" role="alert">
          {rooms.failure.message} Trying again…
        </p>
      )}
      <section class="hero">
        <div class="hero-text">
          <h1>Frontline</h1>
          <p class="muted">
            Raise a base and bring down the enemy's commander, or fight a campaign side by side with your
            friends.
          </p>
          <div class="actions">
            {opener("computer", "Play against the computer", "primary")}
            {opener("room", "Play with friends")}
            {Boolean(catalog?.campaigns.length) && opener("campaign", "Begin a campaign")}
            {Boolean(catalog?.missions.length) && opener("mission", "Play a mission")}
          </div>
          {hindrance && <span class="trouble">{hindrance}</span>}
        </div>
        <HeroArt />
      </section>
      <CareerList lobby={lobby} />
      {current?.some((room) => room.state === "waiting") && (
        <section aria-label="Open rooms">
          <header>
            <h2>Open rooms</h2>
          </header>
          <MatchList
            matches={current.filter((room) => room.state === "waiting")}
            directory={directory}
            none=""
            hideResults={hideResults}
          />
        </section>
      )}
      <section aria-label="Live matches">
        <header>
          <h2>Live matches</h2>
        </header>
        <MatchList
          matches={current?.filter((room) => room.state === "live")}
          directory={directory}
          none="Nobody is playing now. Start a match above."
          hideResults={hideResults}
        />
      </section>
      <section aria-label="Replays">
        <header>
          <h2>Replays</h2>
          <Checkbox label="Hide results" checked={hideResults} onChange={changeHiding} />
        </header>
        <MatchList
          matches={replays.value}
          directory={directory}
          none="Every match appears here when it is over."
          hideResults={hideResults}
        />
      </section>
      <footer class="muted">
        Muster {site.release}
        {directory?.key && (
          <button class="button small" onClick={() => setDialog("key")}>
            Your key
          </button>
        )}
      </footer>
      {dialog === "computer" && <ComputerDialog catalog={catalog} onClose={close} />}
      {dialog === "room" && <NewRoomDialog catalog={catalog} onClose={close} />}
      {dialog === "campaign" && catalog && (
        <NewCareerDialog lobby={lobby} catalog={catalog} onClose={close} />
      )}
      {dialog === "mission" && catalog && <MissionDialog catalog={catalog} onClose={close} />}
      {dialog === "key" && directory && <KeyDialog fingerprint={directory.key} onClose={close} />}
    </main>
  );
}
