// A room before its match, where people gather and agree on what to play.
import "./room_screen.css";

import { useState } from "preact/hooks";

import { LinkField } from "../app/copy_button";
import { addressOf, hashOf } from "../app/routes";
import { Dialog, Icon, Prompt } from "../app/widgets";
import { counted, isHuman, listed } from "../app/wording";
import { deskIn } from "../career/desk";
import { InviteLink, useInvitation } from "../career/invite_link";
import { Phase, RoomOptions_Start } from "../generated/protocol/v1/lobby_pb";
import type { MatchSettings } from "../generated/protocol/v1/match_pb";
import { inWords, readBriefing } from "../mission/briefing";
import { MissionSheets } from "../mission/mission_room";
import { forgetSeat, setOwnName } from "../net/identity";
import type { MatchClient } from "../net/match_client";
import type { Room } from "../net/room";
import { ChatBox } from "./chat_box";
import { MatchForm } from "./match_form";
import { VoteBanner } from "./proceedings";
import { SeatList } from "./seat_list";
import { listSeats } from "./settings";

const MOST_NAMED = 3;

function Launcher({ room, settings }: { room: Room; settings: MatchSettings }) {
  const { phase, members, options } = room.state;
  const { you } = room;
  const open = settings.seats.filter((seat, number) => isHuman(seat) && !room.holderOf(number)).length;
  const unready = members.filter(({ seat, ready, connected }) => seat !== undefined && !(ready && connected));
  const byReadiness = options?.start === RoomOptions_Start.WHEN_READY;
  const alone = Boolean(settings.mission) && room.players.length === 1 && you?.seat !== undefined;
  const counting = phase === Phase.COUNTDOWN;
  const mayStart =
    room.youPreside && byReadiness && !counting && (open === 0 ? !alone : Boolean(settings.mission));
  // Readiness starts nothing while a seat is open, so one who may start alone needs no second button.
  const startsAlone = alone && open > 0 && room.youPreside && !counting;

  const status = () => {
    if (counting) return `Starting in ${room.secondsLeft()}`;
    if (open > 0 && settings.mission) {
      const seats = settings.career ? `${counted(open, "player")} not here` : `${counted(open, "seat")} open`;
      return `${seats}. ${room.youPreside ? "Wait for them, or start." : "The room's owner can start without them."}`;
    }
    if (open > 0) {
      const advice = room.youMayEdit ? " Send the link, or seat a computer." : "";
      return `Waiting for ${counted(open, "more player")}.${advice}`;
    }
    if (unready.length === 0) return "Waiting for the start.";
    if (unready.length > MOST_NAMED) return `Waiting for ${unready.length} players to be ready.`;
    const names = unready.map((member) => (member === you ? "you" : member.name));
    return `Waiting for ${listed(names)} to be ready.`;
  };
  return (
    <section class={counting ? "card launcher counting" : "card launcher"} aria-label="Launch">
      <p role="status">{status()}</p>
      {mayStart && (
        <button
          class={alone ? "button large primary" : "button large"}
          onClick={() => room.ask({ case: "start", value: true })}
        >
          {open === 0 ? "Start now" : alone ? "Start alone" : "Start without the others"}
        </button>
      )}
      {byReadiness && you?.seat !== undefined && !startsAlone && (
        <button
          class={you.ready || counting ? "button large" : "button large primary"}
          onClick={() => room.ask({ case: "ready", value: !you.ready && !counting })}
        >
          {you.ready || counting ? "Not ready" : "Ready"}
        </button>
      )}
    </section>
  );
}

interface Props {
  readonly client: MatchClient;
  readonly room: Room;
  /** A page that its own machine serves has no link for others, and its name is given. */
  readonly served: boolean;
  readonly onRejoin: () => void;
}

/** A name belongs to a connection, so this joins again. */
function RenameButton({ room, onRejoin }: Pick<Props, "room" | "onRejoin">) {
  const [open, setOpen] = useState(false);
  const rename = (name: string) => {
    setOwnName(name);
    forgetSeat(room.state.room);
    onRejoin();
  };
  return (
    <>
      <button class="button" onClick={() => setOpen(true)}>
        Change your name
      </button>
      {open && (
        <Dialog title="Change your name" onClose={() => setOpen(false)}>
          <Prompt label="Your name" action="Change" onSubmit={rename} />
        </Dialog>
      )}
    </>
  );
}

function RoomHead({ room, served, onRejoin }: Props) {
  const { room: name, settings, options, hasPassword, standing } = room.state;
  const briefing = readBriefing(room.state.briefing);
  const desk = deskIn(room);
  const invitation = useInvitation(served ? desk : undefined);
  const home = desk?.place === undefined ? "#/" : hashOf({ screen: "career", id: desk.summary.id });
  return (
    <header class="room-head">
      <div>
        {briefing && (
          <bdi class="caption">
            {[desk?.summary.name, inWords(briefing.kind)].filter(Boolean).join(" · ")}
          </bdi>
        )}
        <h2>
          <bdi>{briefing?.title ?? name}</bdi>
        </h2>
      </div>
      {hasPassword && (
        <span class="tag locked">
          <Icon name="lock" /> Password
        </span>
      )}
      {standing && <span class="tag">Standing room</span>}
      <div class="invitation">
        {served && (invitation || !settings?.career) && (
          <>
            <span class="caption">Invite</span>
            {invitation ? (
              <InviteLink token={invitation} />
            ) : (
              <LinkField
                label="Link to join"
                address={addressOf({ screen: "play", room: name, options: {} })}
              />
            )}
          </>
        )}
      </div>
      {served && options?.start === RoomOptions_Start.WHEN_READY && (
        <RenameButton room={room} onRejoin={onRejoin} />
      )}
      {served && (
        <a class="button" href={home}>
          Leave
        </a>
      )}
    </header>
  );
}

export function RoomScreen(props: Props) {
  const { client, room } = props;
  const { settings, options } = room.state;
  if (!settings || !options) return null;
  const briefing = readBriefing(room.state.briefing);
  const launcher = <Launcher room={room} settings={settings} />;
  const seats = <SeatList room={room} settings={settings} />;
  const form = <MatchForm room={room} settings={settings} options={options} />;
  const chat = (
    <section class="card chat" aria-label="Chat">
      <ChatBox client={client} seats={listSeats(settings)} silence="Nothing said yet." />
    </section>
  );
  return (
    <div class="room-screen">
      {briefing ? (
        <div class="room mission-room">
          <RoomHead {...props} />
          <MissionSheets room={room} briefing={briefing} />
          <div class="room-main">
            <VoteBanner room={room} />
            {launcher}
            {seats}
            {chat}
            {form}
          </div>
        </div>
      ) : (
        <div class="room">
          <RoomHead {...props} />
          <div class="room-main">
            <VoteBanner room={room} />
            {seats}
            {launcher}
            {chat}
          </div>
          {form}
        </div>
      )}
    </div>
  );
}
