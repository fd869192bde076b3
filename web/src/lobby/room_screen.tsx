// A room before its match, where people gather and agree on what to play.
import "./room_screen.css";

import { useState } from "preact/hooks";

import { LinkField } from "../app/copy_button";
import { addressOf } from "../app/routes";
import { Dialog, Icon, Prompt } from "../app/widgets";
import { counted, isHuman } from "../app/wording";
import { Phase, RoomOptions_Start } from "../generated/protocol/v1/lobby_pb";
import type { MatchSettings } from "../generated/protocol/v1/match_pb";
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
  const counting = phase === Phase.COUNTDOWN;

  const status = () => {
    if (counting) return `Starting in ${room.secondsLeft()}`;
    if (open > 0) {
      const advice = room.youMayEdit ? " Send the link, or seat a computer." : "";
      return `Waiting for ${counted(open, "more player")}.${advice}`;
    }
    if (unready.length === 0) return "Waiting for the start.";
    if (unready.length > MOST_NAMED) return `Waiting for ${unready.length} players to be ready.`;
    const names = unready.map((member) => (member === you ? "you" : member.name));
    return `Waiting for ${new Intl.ListFormat("en").format(names)} to be ready.`;
  };
  return (
    <section class={counting ? "card launcher counting" : "card launcher"} aria-label="Launch">
      <p role="status">{status()}</p>
      {room.youPreside && byReadiness && !counting && open === 0 && (
        <button class="button large" onClick={() => room.ask({ case: "start", value: true })}>
          Start now
        </button>
      )}
      {byReadiness && you?.seat !== undefined && (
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

export function RoomScreen({ client, room, served, onRejoin }: Props) {
  const { room: name, settings, options, hasPassword, standing } = room.state;
  if (!settings || !options) return null;
  return (
    <div class="room-screen">
      <div class="room">
        <header class="room-head">
          <h2>
            <bdi>{name}</bdi>
          </h2>
          {hasPassword && (
            <span class="tag locked">
              <Icon name="lock" /> Password
            </span>
          )}
          {standing && <span class="tag">Standing room</span>}
          {served && (
            <div class="invitation">
              <span class="caption">Invite</span>
              <LinkField
                label="Link to join"
                address={addressOf({ screen: "play", room: name, options: {} })}
              />
            </div>
          )}
          {served && options.start === RoomOptions_Start.WHEN_READY && (
            <RenameButton room={room} onRejoin={onRejoin} />
          )}
          {served && (
            <a class="button" href="#/">
              Leave
            </a>
          )}
        </header>
        <div class="room-main">
          <VoteBanner room={room} />
          <SeatList room={room} settings={settings} />
          <Launcher room={room} settings={settings} />
          <section class="card chat" aria-label="Chat">
            <ChatBox client={client} seats={listSeats(settings)} silence="Nothing said yet." />
          </section>
        </div>
        <MatchForm room={room} settings={settings} options={options} />
      </div>
    </div>
  );
}
