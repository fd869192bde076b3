import { useRef } from "preact/hooks";

import { Icon, SeatBadge } from "../app/widgets";
import { clockOf, isSide, nameOfTeam, namesOfSeats, teamsOf } from "../app/wording";
import { PauseButton } from "../lobby/proceedings";
import type { Site } from "../net/api";
import { teamSymbol } from "../render";
import { conditionOf } from "./seats_panel";
import type { MatchOutline, Session } from "./session";
import type { Panel, Panels } from "./side_panels";
import type { Stage } from "./stage";

const MOST_SEATS_IN_BAR = 4;

interface Props {
  readonly site: Site;
  readonly session: Session;
  readonly stage: Stage | undefined;
  readonly room: string;
  readonly panels: Panels;
  readonly onDialog: (dialog: "help" | "share") => void;
}

function StateTag({ session }: { session: Session }) {
  const { connection, playback, client } = session;
  if (connection === "replay") return <span class="tag">Replay</span>;
  if (connection === "refused" || connection === "reconnecting")
    return <span class="tag waiting">Offline</span>;
  if (playback) return <span class="tag waiting">Rewound</span>;
  if (connection === "waiting") return <span class="tag">Room</span>;
  if (connection === "ended") return <span class="tag">Over</span>;
  if (connection !== "live") return <span class="tag">{connection}</span>;
  if (session.room?.isPaused) return <span class="tag waiting">Paused</span>;
  const delay = client?.joined?.delayS;
  return <span class="tag live">{delay ? `Live −${delay} s` : "Live"}</span>;
}

function SeatChips({ session, match }: { session: Session; match: MatchOutline }) {
  const names = namesOfSeats(match.seats);
  const seats = match.seats.filter((seat) => !isSide(seat));
  return (
    <div class="seat-chips">
      {seats.length <= MOST_SEATS_IN_BAR &&
        seats.map(({ team, colour }, seat) => {
          const { trouble, pingMs } = conditionOf(session, match, seat);
          return (
            <span key={seat} class="seat-chip">
              <SeatBadge colour={colour} team={team} />
              <bdi>{names[seat]}</bdi>
              {trouble && <span class="trouble">{trouble}</span>}
              {!trouble && pingMs !== undefined && <span class="muted">{pingMs} ms</span>}
            </span>
          );
        })}
    </div>
  );
}

function ViewChoice({ session, match }: { session: Session; match: MatchOutline }) {
  return (
    <select
      class="field"
      aria-label="View"
      disabled={!session.canChangeView}
      value={session.team ?? "all"}
      onChange={({ currentTarget }) => {
        session.viewAs(currentTarget.value === "all" ? undefined : Number(currentTarget.value));
        currentTarget.blur();
      }}
    >
      <option value="all">Everything</option>
      {teamsOf(match.seats).map((team) => (
        <option key={team} value={team}>{`${teamSymbol(team)} ${nameOfTeam(match.seats, team)}`}</option>
      ))}
    </select>
  );
}

export function TopBar({ site, session, stage, room, panels, onDialog }: Props) {
  const { match, client } = session;
  const watches = session.seat === undefined;
  const linesRead = useRef(0);
  const lines = client?.chat.count ?? 0;
  const gathering = session.room?.isGathering ?? false;
  if (panels.isOpen("chat") || gathering) linesRead.current = lines;
  const unread = lines - linesRead.current;

  const panelButton = (panel: Panel, label: string) => (
    <button class="button" aria-pressed={panels.isOpen(panel)} onClick={() => panels.toggle(panel)}>
      {label}
      {panel === "chat" && unread > 0 && <span class="count">{unread}</span>}
    </button>
  );
  return (
    <header class="bar top-bar">
      <a class="brand" href={site.mode === "serve" ? "#/" : undefined} aria-label="Muster home">
        <Icon name="logo" /> <span>Muster</span>
      </a>
      <StateTag session={session} />
      {match && <span class="clock">{clockOf(session.tick)}</span>}
      <h1 class="muted">
        {[session.room?.state.career?.summary?.name ?? room, session.title].filter(Boolean).join(" · ")}
      </h1>
      {match && <SeatChips session={session} match={match} />}
      <nav class="tools" aria-label="Match tools">
        {match && watches && <ViewChoice session={session} match={match} />}
        {stage && watches && (
          <button
            class="button"
            aria-pressed={stage.following}
            onClick={() => stage.follow(!stage.following)}
          >
            Follow
          </button>
        )}
        {stage && (
          <button
            class="button"
            aria-pressed={stage.battlefield.showRadar}
            onClick={() => stage.toggleRadar()}
          >
            Radar
          </button>
        )}
        {stage && (
          <button
            class="button"
            title="The war map: sectors, the front and tasks"
            aria-pressed={stage.battlefield.showWarMap}
            onClick={() => stage.toggleWarMap()}
          >
            Front
          </button>
        )}
        {session.room && <PauseButton room={session.room} />}
        {match?.mission && panelButton("objectives", "Objectives")}
        {match && panelButton("seats", "Players")}
        {match && panelButton("graphs", "Graphs")}
        {session.log && panelButton("log", "Log")}
        {client?.joined && !gathering && panelButton("chat", "Chat")}
        {match && site.mode === "serve" && (
          <button class="button" onClick={() => onDialog("share")}>
            Share
          </button>
        )}
        <button class="button square help" aria-label="Help" onClick={() => onDialog("help")}>
          ?
        </button>
      </nav>
    </header>
  );
}
