import "./home.css";

import { useEffect, useState } from "preact/hooks";

import { Goodbye_Reason } from "../generated/protocol/v1/control_pb";
import type { Directory } from "../generated/protocol/v1/lobby_pb";
import { fetchReplays, fetchRooms, type MatchListing, type Site } from "../net/api";
import { DirectoryClient, type Listed } from "../net/directory_client";
import { keepServerPassword } from "../net/identity";
import { browserShelf } from "../net/storage";
import { KeyField } from "./copy_button";
import { useFetched, useTitle } from "./hooks";
import { MatchRow } from "./match_row";
import { ComputerDialog, NewRoomDialog } from "./new_match_dialog";
import { Checkbox, Dialog, Icon, NameField, Notice, Prompt } from "./widgets";
import { asSentence, refusalTitle } from "./wording";

const ROOMS_REFRESH_MS = 2000;
const REPLAYS_REFRESH_MS = 8000;
const FIRST_SHOWN = 12;

function useDirectory(): Listed & { askAgain: () => void } {
  const [listed, setListed] = useState<Listed>({});
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    const client = new DirectoryClient(setListed);
    return () => client.close();
  }, [attempt]);
  return { ...listed, askAgain: () => setAttempt(attempt + 1) };
}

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
            key={match.id}
            match={match}
            summary={props.directory?.rooms.find(({ matchId }) => matchId === match.id)}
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

export function Home({ site }: { site: Site }) {
  const rooms = useFetched(fetchRooms, ROOMS_REFRESH_MS);
  const replays = useFetched(fetchReplays, REPLAYS_REFRESH_MS);
  const { directory, goodbye, askAgain } = useDirectory();
  const [dialog, setDialog] = useState<"computer" | "room" | "key">();
  const [hideResults, setHideResults] = useState(browserShelf.read("hide-results") === "1");
  useTitle("");

  const changeHiding = (hide: boolean) => {
    setHideResults(hide);
    browserShelf.write("hide-results", hide ? "1" : "0");
  };
  const close = () => setDialog(undefined);
  const hindrance = whyNoNewRoom(directory);
  const current = rooms.value?.filter((room) => room.state !== "over");
  if (goodbye) {
    const tryPassword = (password: string) => {
      keepServerPassword(password);
      askAgain();
    };
    return (
      <Notice title={refusalTitle(goodbye)}>
        <p>{asSentence(goodbye.text)}</p>
        {goodbye.reason === Goodbye_Reason.SERVER_PASSWORD ? (
          <Prompt label="Password" action="Enter" secret onSubmit={tryPassword} />
        ) : (
          <button class="button" onClick={() => location.reload()}>
            Try again
          </button>
        )}
      </Notice>
    );
  }
  return (
    <main class="home">
      <header class="home-bar">
        <span class="brand">
          <Icon name="logo" /> Muster
        </span>
        <bdi class="muted server-name">{directory?.server?.name}</bdi>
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
            Raise a base, field an army by land, sea and air, and bring down the enemy's commander.
          </p>
          <div class="actions">
            <button
              class="button primary large"
              disabled={Boolean(hindrance)}
              onClick={() => setDialog("computer")}
            >
              Play against the computer
            </button>
            <button class="button large" disabled={Boolean(hindrance)} onClick={() => setDialog("room")}>
              Play with friends
            </button>
          </div>
          {hindrance && <span class="trouble">{hindrance}</span>}
        </div>
        <HeroArt />
      </section>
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
          none="Every match appears here when it is over."
          hideResults={hideResults}
        />
      </section>
      <footer class="muted">
        Muster {site.version}
        {directory?.key && (
          <button class="button small" onClick={() => setDialog("key")}>
            Your key
          </button>
        )}
      </footer>
      {dialog === "computer" && <ComputerDialog catalog={directory?.catalog} onClose={close} />}
      {dialog === "room" && <NewRoomDialog catalog={directory?.catalog} onClose={close} />}
      {dialog === "key" && (
        <Dialog title="Your key" onClose={close}>
          <div class="form">
            <p class="muted">
              The server knows this browser by it. It is no secret: give it to a referee who is to reserve a
              seat for you, or to the operator.
            </p>
            <KeyField fingerprint={directory?.key ?? ""} />
          </div>
        </Dialog>
      )}
    </main>
  );
}
