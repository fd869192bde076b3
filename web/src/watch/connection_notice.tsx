// Says why there is no picture, or why it stands still.
import { useEffect } from "preact/hooks";

import { useFetched } from "../app/hooks";
import { forgetPlan } from "../app/new_match";
import { hashOf } from "../app/routes";
import { HomeButton, NameField, Notice, Prompt } from "../app/widgets";
import { asSentence, refusalTitle } from "../app/wording";
import { type Goodbye, Goodbye_Reason } from "../generated/protocol/v1/control_pb";
import { Phase } from "../generated/protocol/v1/lobby_pb";
import { LoadingList } from "../lobby/proceedings";
import { fetchReplays, type Site } from "../net/api";
import { keepRoomPassword, keepServerPassword } from "../net/identity";
import type { Session } from "./session";

interface Props {
  readonly site: Site;
  readonly session: Session;
  readonly room: string;
  readonly onStage: boolean;
  readonly onRejoin: () => void;
}

function HomeLink({ site }: { site: Site }) {
  return site.mode === "serve" ? <HomeButton /> : null;
}

function LastReplayLink({ session, room }: Pick<Props, "session" | "room">) {
  const replay = useFetched(fetchReplays).value?.find((match) => match.room === room);
  if (!replay) return null;
  return (
    <a
      class="button primary"
      href={hashOf({ screen: "replay", id: replay.match_id, options: session.options })}
    >
      Watch its replay
    </a>
  );
}

function PasswordNeeded({ site, room, onRejoin, goodbye }: Props & { goodbye: Goodbye }) {
  const enter = (password: string) => {
    if (goodbye.reason === Goodbye_Reason.SERVER_PASSWORD) keepServerPassword(password);
    else keepRoomPassword(room, password);
    onRejoin();
  };
  return (
    <Notice title={refusalTitle(goodbye)}>
      <p>{asSentence(goodbye.text)}</p>
      <Prompt label="Password" action="Enter" secret onSubmit={enter} />
      <HomeLink site={site} />
    </Notice>
  );
}

function Refused({ site, session, room, onRejoin, goodbye }: Props & { goodbye: Goodbye }) {
  const { reason, text } = goodbye;
  const exists = reason === Goodbye_Reason.ROOM_EXISTS;
  // Whoever comes to this room next does not mean to make it.
  useEffect(() => void (exists && forgetPlan(room)), []);
  const served = site.mode === "serve";
  const replaced = reason === Goodbye_Reason.REPLACED;
  const gone = reason === Goodbye_Reason.NO_SUCH_ROOM || reason === Goodbye_Reason.ROOM_CLOSED;
  const retry = reason === Goodbye_Reason.PROTOCOL_VERSION ? () => location.reload() : onRejoin;
  return (
    <Notice title={refusalTitle(goodbye)}>
      <p>{replaced ? "This match now runs in another tab or window." : asSentence(text)}</p>
      {served && reason === Goodbye_Reason.NAME_TAKEN && <NameField />}
      <div class="actions">
        {served && gone && <LastReplayLink session={session} room={room} />}
        {served && reason === Goodbye_Reason.NO_SEAT && (
          <a class="button primary" href={hashOf({ screen: "watch", room, options: {} })}>
            Watch instead
          </a>
        )}
        <button class={replaced ? "button primary" : "button"} onClick={retry}>
          {replaced ? "Continue here" : exists ? "Join it" : "Try again"}
        </button>
        <HomeLink site={site} />
      </div>
    </Notice>
  );
}

function Banner({ text, busy }: { text: string; busy?: boolean }) {
  return (
    <p class="banner floating" role="status">
      {busy && <span class="spinner" />}
      {text}
    </p>
  );
}

export function ConnectionNotice(props: Props) {
  const { site, session, onStage } = props;
  const { client, playback, connection, failure } = session;
  const goodbye = client?.goodbye;
  if (goodbye) {
    const asks =
      goodbye.reason === Goodbye_Reason.SERVER_PASSWORD || goodbye.reason === Goodbye_Reason.ROOM_PASSWORD;
    return asks && site.mode === "serve" ? (
      <PasswordNeeded {...props} goodbye={goodbye} />
    ) : (
      <Refused {...props} goodbye={goodbye} />
    );
  }
  const trouble = playback?.trouble && asSentence(playback.trouble);
  if (failure ?? (trouble && !onStage)) {
    return (
      <Notice title="This match cannot be shown">
        <p>{failure ?? trouble}</p>
        <HomeLink site={site} />
      </Notice>
    );
  }

  if (session.room?.state.phase === Phase.LOADING && connection !== "reconnecting") {
    return (
      <Notice title="Loading the battlefield" busy>
        <LoadingList room={session.room} />
      </Notice>
    );
  }
  if (onStage) {
    const kept = session.seat === undefined ? "" : " Your seat and your orders are kept.";
    if (connection === "reconnecting") return <Banner busy text={`Connection lost. Reconnecting…${kept}`} />;
    if (trouble) return <Banner text={trouble} />;
    if (playback ? playback.buffering : connection === "loading") {
      return <span class="spinner buffering" role="status" aria-label="Loading" />;
    }
    const lacksFog = playback?.fromTrack && session.team !== undefined;
    return lacksFog ? (
      <Banner text="Another release made this replay, so it can only show everything." />
    ) : null;
  }

  if (connection === "waiting") return null;
  if (connection === "delayed") {
    return (
      <Notice title="Waiting out the watchers' delay" busy>
        <p>
          Watchers are kept {client?.joined?.delayS} seconds behind. The picture begins when the match is that
          old.
        </p>
        <HomeLink site={site} />
      </Notice>
    );
  }
  if (connection !== "connecting" && connection !== "reconnecting")
    return <Notice title="Loading the battlefield" busy />;
  return (
    <Notice title={connection === "connecting" ? "Connecting" : "Reconnecting"} busy>
      {Boolean(client?.failures) && <p class="muted">The server does not answer. Trying again…</p>}
      <HomeLink site={site} />
    </Notice>
  );
}
