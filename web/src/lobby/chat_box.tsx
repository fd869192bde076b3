// A room's chat: its lines, and the field for one more.
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { Choice, type Option, SeatBadge } from "../app/widgets";
import { asSentence } from "../app/wording";
import { type Chat, Chat_Audience } from "../generated/protocol/v1/control_pb";
import { MAX_LINE_BYTES } from "../net/chat_log";
import type { Audience, MatchClient } from "../net/match_client";
import type { Livery } from "../render";

const NEAR_BOTTOM_PIXELS = 24;
const AUDIENCES: readonly Option<Audience>[] = [
  ["all", "All"],
  ["team", "Team"],
  ["watchers", "Watchers"],
];

interface Props {
  readonly client: MatchClient;
  readonly seats: readonly Livery[];
  /** Shown until something is said. */
  readonly silence: string;
  readonly onSaid?: (input: HTMLInputElement) => void;
  readonly onEscape?: () => void;
}

function noteOf({ audience, seat }: Chat): string {
  if (audience === Chat_Audience.TEAM) return "team";
  if (seat === undefined) return "watching";
  return audience === Chat_Audience.WATCHERS ? "to watchers" : "";
}

function Line({ chat, seat }: { chat: Chat; seat: Livery | undefined }) {
  if (chat.audience === Chat_Audience.NOTICE) return <li class="muted">{asSentence(chat.text)}</li>;
  if (chat.audience === Chat_Audience.ANNOUNCEMENT) return <li class="announcement">{chat.text}</li>;
  const note = noteOf(chat);
  return (
    <li>
      {seat && <SeatBadge {...seat} />} <bdi class="speaker">{chat.name}</bdi>{" "}
      {note && <span class="muted">({note}) </span>}
      <bdi class="said">{chat.text}</bdi>
    </li>
  );
}

export function ChatBox({ client, seats, silence, onSaid, onEscape }: Props) {
  const [chosen, setChosen] = useState<Audience>("all");
  const list = useRef<HTMLUListElement>(null);
  const input = useRef<HTMLInputElement>(null);
  const atBottom = useRef(true);
  useLayoutEffect(() => {
    if (atBottom.current) list.current?.scrollTo(0, list.current.scrollHeight);
  }, [client.chat.count]);

  const isSeated = client.joined?.seat !== undefined;
  const audiences = AUDIENCES.filter(([to]) => isSeated || to !== "team");
  const audience = isSeated || chosen !== "team" ? chosen : "all";
  const send = (event: Event) => {
    event.preventDefault();
    if (!input.current || !client.canSay) return;
    client.say(input.current.value, audience);
    input.current.value = "";
    onSaid?.(input.current);
  };
  return (
    <>
      <ul
        ref={list}
        role="log"
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
          atBottom.current = scrollHeight - scrollTop - clientHeight < NEAR_BOTTOM_PIXELS;
        }}
      >
        {client.chat.count === 0 && <li class="muted">{silence}</li>}
        {client.chat.lines.map((chat) => (
          <Line key={chat.serial} chat={chat} seat={seats[chat.seat ?? -1]} />
        ))}
      </ul>
      <form onSubmit={send}>
        <input
          id="chat-line"
          ref={input}
          class="field"
          aria-label="Message"
          placeholder={client.canSay ? "Say something" : "Not connected"}
          autocomplete="off"
          maxLength={MAX_LINE_BYTES}
          onKeyDown={(event) => event.key === "Escape" && onEscape?.()}
        />
        {(isSeated || client.room?.youReferee || client.room?.isGathering) && (
          <Choice label="Say it to" value={audience} options={audiences} onChange={setChosen} />
        )}
        <button class="button" disabled={!client.canSay}>
          Send
        </button>
      </form>
    </>
  );
}
