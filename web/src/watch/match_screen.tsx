// The screen of one match, for a player, a watcher or a replay.
import "./match_screen.css";
import "./panels.css";

import { useEffect, useLayoutEffect, useMemo, useReducer, useRef, useState } from "preact/hooks";

import { useKeys, useTitle } from "../app/hooks";
import { hashOf, type LinkOptions } from "../app/routes";
import { Dialog } from "../app/widgets";
import { Phase } from "../generated/protocol/v1/lobby_pb";
import { PauseBanner, togglePause, VoteBanner } from "../lobby/proceedings";
import { RoomScreen } from "../lobby/room_screen";
import { BriefingSheet } from "../mission/briefing_sheet";
import { OutcomeBanner } from "../mission/objectives_panel";
import type { Site } from "../net/api";
import { PlayControls } from "../play";
import { NoWebGl } from "../render";
import { ConnectionNotice } from "./connection_notice";
import { EndScreen } from "./end_screen";
import { HelpDialog } from "./help_dialog";
import { NextMatch } from "./next_match";
import { Session, type Source } from "./session";
import { ShareDialog } from "./share_dialog";
import { SidePanels, usePanels } from "./side_panels";
import { Stage } from "./stage";
import { TopBar } from "./top_bar";
import { Transport } from "./transport";
import { obeyWatchersKey } from "./watchers_keys";

/** The clock and the panels need not keep up with the battlefield. */
const REFRESH_MS = 200;
const DEMO_ROOM = "demo";

interface Props {
  readonly site: Site;
  readonly source: Source;
  readonly options: LinkOptions;
  /** Begins again with a new session. */
  readonly onRejoin: (plays: boolean, options: LinkOptions) => void;
}

function useSession(source: Source, options: LinkOptions): Session {
  const [session] = useState(() => new Session(source, options));
  const [, refresh] = useReducer<number, void>((count) => count + 1, 0);
  useLayoutEffect(() => {
    const timer = setInterval(refresh, REFRESH_MS);
    const stopListening = session.changes.add(refresh);
    return () => {
      clearInterval(timer);
      stopListening();
      session.close();
    };
  }, []);
  return session;
}

function useStage(session: Session) {
  const field = useRef<HTMLDivElement>(null);
  const corner = useRef<HTMLDivElement>(null);
  const [stage, setStage] = useState<Stage>();
  useEffect(() => {
    if (!session.scenery || !field.current || !corner.current) return undefined;
    const opening = Stage.open(session, field.current, corner.current);
    opening.then(setStage, (error: unknown) => {
      session.fail(error instanceof NoWebGl ? error.message : "The battlefield could not be drawn.");
      if (!(error instanceof NoWebGl)) reportError(error);
    });
    return () =>
      void opening.then(
        (opened) => opened.destroy(),
        () => undefined,
      );
  }, [session.scenery]);
  return { field, corner, stage };
}

/** One who sits down or stands up comes back the same after a reload. */
function useRoleInAddress(session: Session, wanted: boolean): void {
  const joined = session.client?.joined;
  const screen = joined && (joined.seat === undefined ? "watch" : "play");
  useEffect(() => {
    if (!wanted || !screen || location.hash.startsWith(`#/${screen}/`)) return;
    history.replaceState(null, "", hashOf({ screen, room: joined.room, options: session.options }));
  }, [screen]);
}

function minimapShape({ cellsX, cellsZ } = { cellsX: 1, cellsZ: 1 }) {
  const longer = Math.max(cellsX, cellsZ);
  return { "--across": cellsX / longer, "--down": cellsZ / longer };
}

/** For tests, and for whoever is helping a user. */
function factsOf({ connection, match, room, seat, reel, checker }: Session, onStage: boolean) {
  const shown = onStage ? reel.current : undefined;
  return {
    "data-connection": connection,
    "data-match-id": match?.match_id,
    "data-phase": room && Phase[room.state.phase]?.toLowerCase(),
    "data-seat": seat,
    "data-tick": shown?.view.tick,
    "data-view": shown && (shown.view.legend.team ?? "all"),
    "data-checksum": shown?.checksum.toString(16).padStart(16, "0"),
    "data-checksums-matched": checker.matched,
    "data-checksums-failed": checker.failed,
  };
}

export function MatchScreen({ site, source, options, onRejoin }: Props) {
  const session = useSession(source, options);
  const { field, corner, stage } = useStage(session);
  const [clean, setClean] = useState(options.clean ?? false);
  const [dialog, setDialog] = useState<"help" | "share" | "briefing">();
  const closeDialog = () => setDialog(undefined);
  const panels = usePanels(site, clean);
  const { client, match, finished, gathering } = session;
  const room = source.kind === "live" ? (client?.joined?.room ?? source.request.room) : source.match.room;
  useTitle(room ?? "Replay");
  useRoleInAddress(session, site.mode === "serve" && !source.match);

  useKeys((event) => {
    const onControl = event.target instanceof Element && event.target.closest("button, a, summary") !== null;
    if (onControl && (event.key === "Enter" || event.key === " ")) return false;
    if (gathering) return false;
    if (event.key === "?" || event.key === "F1") setDialog("help");
    else if (event.key.toLowerCase() === "w") stage?.toggleWarMap();
    else if (event.key.toLowerCase() === "o" && match?.mission) panels.toggle("objectives");
    else if (event.key === "F2") panels.toggle("graphs");
    else if ((event.key === "F3" || event.key === "Pause") && session.room?.youTakePart)
      togglePause(session.room);
    else if (event.key === "Enter" && client && !clean) {
      if (!panels.isOpen("chat")) panels.toggle("chat");
      document.getElementById("chat-line")?.focus();
    } else if (session.seat !== undefined || !stage) return false;
    else if (event.key.toLowerCase() === "c" || (event.key === "Escape" && clean)) setClean(!clean);
    else return obeyWatchersKey(event.key, session, stage);
    return true;
  });

  const playing = Boolean(client?.newest) && !client?.ending && session.connection !== "refused";
  // The same node each time, so that the screen's refreshes pass the controls by.
  const controls = useMemo(() => {
    const context = playing ? stage?.playerContext() : undefined;
    return context && <PlayControls context={context} />;
  }, [stage, playing]);

  const watchesRoom = source.kind === "live" && !source.request.plays && !source.match;
  const isDemo = site.mode === "serve" && watchesRoom && room === DEMO_ROOM;
  const rejoin = () => {
    const plays = client?.joined
      ? session.seat !== undefined
      : source.kind === "live" && source.request.plays;
    client?.hangUp();
    onRejoin(plays, { ...options, tick: undefined, team: session.team, clean });
  };
  const shown = session.reel.current;
  const onStage = stage !== undefined && shown !== undefined;
  const mission = onStage && !clean ? shown.view.legend.mission : undefined;
  const classes = [
    "match",
    clean && "clean",
    session.seat !== undefined && "playing",
    onStage && "on-stage",
    gathering && "gathering",
  ];

  return (
    <main
      class={classes.filter(Boolean).join(" ")}
      {...factsOf(session, onStage)}
      // After a click, the keys belong to the match again and not to the button.
      onClick={({ target, detail }) => {
        if (detail > 0 && target instanceof Element)
          target.closest<HTMLElement>(".bar .button, .mission-panel :is(button, summary)")?.blur();
      }}
    >
      <TopBar
        site={site}
        session={session}
        stage={stage}
        room={room ?? ""}
        panels={panels}
        onDialog={setDialog}
      />
      <div class="stage">
        <div class="field-holder" ref={field} role="img" aria-label="The battlefield" />
        <div class="minimap-holder" ref={corner} style={minimapShape(session.scenery)} />
        {controls}
        <SidePanels
          session={session}
          stage={stage}
          panels={panels}
          clean={clean}
          onBriefing={() => setDialog("briefing")}
        />
        {client && gathering && (
          <RoomScreen client={client} room={gathering} served={site.mode === "serve"} onRejoin={rejoin} />
        )}
        <div class="tidings">
          {session.room && onStage && playing && (
            <>
              <PauseBanner room={session.room} />
              <VoteBanner room={session.room} />
            </>
          )}
          {shown && mission && !finished && !options.hideResult && <OutcomeBanner view={shown.view} />}
          <div class="toasts" role="log">
            {session.toasts.shown.map(({ text, kind }) => (
              <p key={text} class={`toast panel ${kind}`}>
                {text}
              </p>
            ))}
          </div>
        </div>
        {finished && match && (
          <EndScreen site={site} session={session} match={match} goesOn={isDemo} onRejoin={rejoin} />
        )}
        <ConnectionNotice
          site={site}
          session={session}
          room={room ?? ""}
          onStage={onStage}
          onRejoin={rejoin}
        />
        {isDemo && (finished || session.connection === "refused") && (
          <NextMatch room={DEMO_ROOM} after={match?.match_id} onReady={rejoin} />
        )}
        {clean && (
          <button class="button leave-clean" onClick={() => setClean(false)}>
            Show the controls
          </button>
        )}
      </div>
      {session.canSeek && match && <Transport session={session} />}
      {dialog === "help" && <HelpDialog session={session} onClose={closeDialog} />}
      {dialog === "briefing" && session.briefing && (
        <Dialog title={session.title} onClose={closeDialog} wide>
          <BriefingSheet briefing={session.briefing} />
        </Dialog>
      )}
      {dialog === "share" && match && (
        <ShareDialog session={session} match={match} room={room ?? ""} onClose={closeDialog} />
      )}
    </main>
  );
}
