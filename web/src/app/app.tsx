// Chooses the screen from the site's mode and the address.
import "./theme.css";
import "./widgets.css";

import { useEffect, useState } from "preact/hooks";

import { CareerScreen } from "../career/career_screen";
import { InvitationScreen } from "../career/invitation_screen";
import { fetchMatch, fetchRooms, fetchSite, type Site } from "../net/api";
import { roomPassword } from "../net/identity";
import { MatchScreen } from "../watch/match_screen";
import type { Source } from "../watch/session";
import { Home } from "./home";
import { useFetched } from "./hooks";
import { WithLobby } from "./lobby";
import { planOf } from "./new_match";
import { OtherGame } from "./other_game";
import { type LinkOptions, parseOptions, parseRoute } from "./routes";
import { HomeButton, Notice } from "./widgets";
import { asSentence } from "./wording";

function useHash(): string {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = () => setHash(location.hash);
    follow();
    window.addEventListener("hashchange", follow);
    return () => window.removeEventListener("hashchange", follow);
  }, []);
  return hash;
}

interface LiveProps {
  readonly site: Site;
  readonly room: string;
  readonly plays: boolean;
  readonly options: LinkOptions;
}

function LiveMatch({ site, room, plays, options }: LiveProps) {
  const [visit, setVisit] = useState({ number: 0, plays, options });
  // The join does not wait for this: the server turns a page away from such a room by itself.
  const rooms = useFetched(() => (site.mode === "serve" ? fetchRooms() : Promise.resolve([]))).value;
  const listed = rooms?.find((match) => match.room === room);
  if (listed?.terms) return <OtherGame site={site} match={listed} />;

  const source: Source = {
    kind: "live",
    request: {
      room,
      plays: visit.plays,
      create: visit.plays ? planOf(room) : undefined,
      password: roomPassword(room),
    },
    recorded: site.mode === "serve",
  };
  return (
    <MatchScreen
      key={visit.number}
      site={site}
      source={source}
      options={visit.options}
      onRejoin={(plays, options) => setVisit({ number: visit.number + 1, plays, options })}
    />
  );
}

/** A link by id outlives the room: it leads to the match while that is live, and then to its replay. */
function MatchById({ site, id, options }: { site: Site; id: string; options: LinkOptions }) {
  const { value: match, failure } = useFetched(() => fetchMatch(id));
  if (match?.terms) return <OtherGame site={site} match={match} />;
  if (match) {
    const room = match.room ?? "";
    const request = { room, plays: false, matchId: match.match_id, password: roomPassword(room) };
    const isLive = site.mode === "serve" && match.state !== "over";
    const source: Source = isLive
      ? { kind: "live", request, recorded: true, match }
      : { kind: "replay", match };
    return <MatchScreen site={site} source={source} options={options} onRejoin={() => location.reload()} />;
  }
  if (!failure || failure.mayPass) {
    return (
      <Notice title="Loading the replay" busy>
        <p class="muted">{failure?.message}</p>
      </Notice>
    );
  }
  return (
    <Notice title="This replay cannot be shown">
      <p>{asSentence(failure.message)}</p>
      <HomeButton primary />
    </Notice>
  );
}

export function App() {
  const { value: site, failure } = useFetched(fetchSite);
  const hash = useHash();
  if (!site) {
    const refused = failure?.mayPass === false;
    return (
      <Notice title={refused ? "The server refuses this page" : "Connecting"} busy={!refused}>
        <p class="muted">{failure && asSentence(failure.message)}</p>
      </Notice>
    );
  }

  const options = parseOptions(hash);
  if (site.mode === "join")
    return <LiveMatch key={hash} site={site} room="" plays={false} options={options} />;
  if (site.mode === "replay")
    return <MatchById key={hash} site={site} id={site.match_id ?? ""} options={options} />;
  const route = parseRoute(hash);
  if (route.screen === "home")
    return <WithLobby key={hash}>{(lobby) => <Home site={site} lobby={lobby} />}</WithLobby>;
  if (route.screen === "career")
    return <WithLobby key={hash}>{(lobby) => <CareerScreen lobby={lobby} id={route.id} />}</WithLobby>;
  if (route.screen === "invitation")
    return (
      <WithLobby key={hash}>{(lobby) => <InvitationScreen lobby={lobby} token={route.token} />}</WithLobby>
    );
  if (route.screen === "replay") return <MatchById key={hash} site={site} id={route.id} options={options} />;
  return (
    <LiveMatch key={hash} site={site} room={route.room} plays={route.screen === "play"} options={options} />
  );
}
