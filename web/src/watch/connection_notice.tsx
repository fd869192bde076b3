// Says why there is no picture, or why it stands still.
import { LinkField } from "../app/copy_button";
import { useFetched } from "../app/hooks";
import { addressOf, hashOf } from "../app/routes";
import { NameField, Notice } from "../app/widgets";
import { asSentence } from "../app/wording";
import { type Goodbye, Goodbye_Reason } from "../generated/protocol/v1/control_pb";
import { fetchReplays, type Site } from "../net/api";
import type { Session } from "./session";

const REFUSALS: Partial<Record<Goodbye_Reason, string>> = {
  [Goodbye_Reason.PROTOCOL_VERSION]: "This page is out of date",
  [Goodbye_Reason.NO_SUCH_ROOM]: "No such match",
  [Goodbye_Reason.NO_SEAT]: "No seat is open",
  [Goodbye_Reason.NAME_TAKEN]: "That name is taken",
  [Goodbye_Reason.SERVER_FULL]: "The server is full",
  [Goodbye_Reason.REPLACED]: "Opened in another tab",
  [Goodbye_Reason.ROOM_CLOSED]: "The room has closed",
  [Goodbye_Reason.SERVER_STOPPING]: "The server has stopped",
};

interface Props {
  readonly site: Site;
  readonly session: Session;
  readonly room: string;
  readonly onStage: boolean;
  readonly onRejoin: () => void;
}

function HomeLink({ site, label = "Home" }: { site: Site; label?: string }) {
  if (site.mode !== "serve") return null;
  return (
    <a class="button" href="#/">
      {label}
    </a>
  );
}

function LastReplayLink({ session, room }: Pick<Props, "session" | "room">) {
  const replay = useFetched(fetchReplays).value?.find((match) => match.room === room);
  if (!replay) return null;
  return (
    <a class="button primary" href={hashOf({ screen: "replay", id: replay.id, options: session.options })}>
      Watch its replay
    </a>
  );
}

function Refused({ site, session, room, onRejoin, goodbye: { reason, text } }: Props & { goodbye: Goodbye }) {
  const served = site.mode === "serve";
  const replaced = reason === Goodbye_Reason.REPLACED;
  const gone = reason === Goodbye_Reason.NO_SUCH_ROOM || reason === Goodbye_Reason.ROOM_CLOSED;
  const retry = reason === Goodbye_Reason.PROTOCOL_VERSION ? () => location.reload() : onRejoin;
  return (
    <Notice title={REFUSALS[reason] ?? "The server refused"}>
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
          {replaced ? "Continue here" : "Try again"}
        </button>
        <HomeLink site={site} />
      </div>
    </Notice>
  );
}

function Waiting({ site, room }: Pick<Props, "site" | "room">) {
  return (
    <Notice title="Waiting for players" busy>
      {site.mode === "serve" ? (
        <>
          <p>The match begins when every seat is taken. Whoever opens this link takes one.</p>
          <LinkField label="Link to join" address={addressOf({ screen: "play", room, options: {} })} />
        </>
      ) : (
        <p>
          The match begins when every seat of the room “<bdi>{room}</bdi>” is taken.
        </p>
      )}
      <HomeLink site={site} label="Leave" />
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
  const { site, session, room, onStage } = props;
  const { client, playback, connection, failure } = session;
  if (client?.goodbye) return <Refused {...props} goodbye={client.goodbye} />;
  const trouble = playback?.trouble && asSentence(playback.trouble);
  if (failure ?? (trouble && !onStage)) {
    return (
      <Notice title="This match cannot be shown">
        <p>{failure ?? trouble}</p>
        <HomeLink site={site} />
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

  if (connection === "waiting") return <Waiting site={site} room={room} />;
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
