import "./home.css";

import { useState } from "preact/hooks";

import { fetchReplays, fetchRooms, type MatchListing, type Site } from "../net/api";
import { browserShelf } from "../net/storage";
import { useFetched, useTitle } from "./hooks";
import { MatchRow } from "./match_row";
import { NewMatchDialog } from "./new_match_dialog";
import { Checkbox, Icon, NameField } from "./widgets";

const ROOMS_REFRESH_MS = 2000;
const REPLAYS_REFRESH_MS = 8000;
const FIRST_SHOWN = 12;

function MatchList(props: { matches?: readonly MatchListing[]; none: string; hideResults: boolean }) {
  const [showsAll, setShowsAll] = useState(false);
  const { matches } = props;
  if (!matches?.length) return <p class="match-list none">{matches ? props.none : "Loading…"}</p>;
  return (
    <>
      <ul class="match-list">
        {(showsAll ? matches : matches.slice(0, FIRST_SHOWN)).map((match) => (
          <MatchRow key={match.id} match={match} hideResult={props.hideResults} />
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
  const [opponent, setOpponent] = useState<"computer" | "friend">();
  const [hideResults, setHideResults] = useState(browserShelf.read("hide-results") === "1");
  useTitle("");

  const changeHiding = (hide: boolean) => {
    setHideResults(hide);
    browserShelf.write("hide-results", hide ? "1" : "0");
  };
  return (
    <main class="home">
      <header class="home-bar">
        <span class="brand">
          <Icon name="logo" /> Muster
        </span>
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
            <button class="button primary large" onClick={() => setOpponent("computer")}>
              Play against the computer
            </button>
            <button class="button large" onClick={() => setOpponent("friend")}>
              Play against a friend
            </button>
          </div>
        </div>
        <HeroArt />
      </section>
      <section aria-label="Live matches">
        <header>
          <h2>Live matches</h2>
        </header>
        <MatchList
          matches={rooms.value?.filter((room) => room.state !== "over")}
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
      <footer class="muted">Muster {site.version}</footer>
      {opponent && (
        <NewMatchDialog againstFriend={opponent === "friend"} onClose={() => setOpponent(undefined)} />
      )}
    </main>
  );
}
