import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

import { Checkbox, SeatBadge } from "../app/widgets";
import { type Chat, Chat_Audience } from "../generated/protocol/v1/control_pb";
import { MAX_LINE_BYTES } from "../net/chat_log";
import type { MatchClient } from "../net/match_client";
import type { Session } from "./session";

const NEAR_BOTTOM_PIXELS = 24;

interface Props {
  readonly session: Session;
  readonly client: MatchClient;
  readonly open: boolean;
  readonly onClose: () => void;
}

function Line({ session, chat }: { session: Session; chat: Chat }) {
  if (chat.audience === Chat_Audience.NOTICE) return <li class="muted">{chat.text}</li>;
  const team = session.match?.seats[chat.seat ?? -1]?.team;
  const note = chat.audience === Chat_Audience.TEAM ? "team" : chat.seat === undefined ? "watching" : "";
  return (
    <li>
      {chat.seat !== undefined && team !== undefined && <SeatBadge seat={chat.seat} team={team} />}{" "}
      <bdi class="speaker">{chat.name}</bdi> {note && <span class="muted">({note}) </span>}
      <bdi class="said">{chat.text}</bdi>
    </li>
  );
}

/** While it is closed, new lines are toasts. */
export function ChatPanel({ session, client, open, onClose }: Props) {
  const [toTeam, setToTeam] = useState(false);
  const list = useRef<HTMLUListElement>(null);
  const input = useRef<HTMLInputElement>(null);
  const atBottom = useRef(true);

  useEffect(() => {
    if (open) return undefined;
    return session.chatLines.add(({ name, text }) => {
      // What comes before the first view is the room's past.
      if (session.connection !== "loading") session.toasts.add(name ? `${name}: ${text}` : text);
    });
  }, [open]);
  useLayoutEffect(() => {
    atBottom.current = true;
    if (matchMedia("(pointer: fine)").matches) input.current?.focus();
  }, [open]);
  useLayoutEffect(() => {
    if (atBottom.current) list.current?.scrollTo(0, list.current.scrollHeight);
  }, [open, client.chat.count]);
  if (!open) return null;

  const send = (event: Event) => {
    event.preventDefault();
    if (!input.current || !client.canSay) return;
    client.say(input.current.value, toTeam);
    input.current.value = "";
    // A player's hands go back to the game.
    if (session.seat !== undefined) input.current.blur();
  };
  return (
    <section class="panel side-panel chat" aria-label="Chat">
      <ul
        ref={list}
        role="log"
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
          atBottom.current = scrollHeight - scrollTop - clientHeight < NEAR_BOTTOM_PIXELS;
        }}
      >
        {client.chat.count === 0 && (
          <li class="muted">
            {session.seat === undefined ? "Players do not hear watchers until the end." : "Nothing said yet."}
          </li>
        )}
        {client.chat.lines.map((chat) => (
          <Line key={chat.serial} session={session} chat={chat} />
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
          onKeyDown={(event) => event.key === "Escape" && onClose()}
        />
        {session.seat !== undefined && <Checkbox label="Team" checked={toTeam} onChange={setToTeam} />}
        <button class="button" disabled={!client.canSay}>
          Send
        </button>
      </form>
    </section>
  );
}
