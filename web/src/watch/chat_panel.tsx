import { useEffect, useLayoutEffect } from "preact/hooks";

import { ChatBox } from "../lobby/chat_box";
import type { MatchClient } from "../net/match_client";
import type { Session } from "./session";

interface Props {
  readonly session: Session;
  readonly client: MatchClient;
  readonly open: boolean;
  readonly onClose: () => void;
}

/** While it is closed, new lines are toasts. */
export function ChatPanel({ session, client, open, onClose }: Props) {
  useEffect(() => {
    if (open) return undefined;
    return session.chatLines.add(({ name, text }) => {
      // What comes before the first view is the room's past.
      if (session.connection !== "loading") session.toasts.add(name ? `${name}: ${text}` : text);
    });
  }, [open]);
  useLayoutEffect(() => {
    if (open && matchMedia("(pointer: fine)").matches) document.getElementById("chat-line")?.focus();
  }, [open]);
  if (!open) return null;

  const plays = session.seat !== undefined;
  return (
    <section class="panel side-panel chat" aria-label="Chat">
      <ChatBox
        client={client}
        seats={session.match?.seats ?? []}
        silence={plays ? "Nothing said yet." : "Players do not hear watchers until the end."}
        // A player's hands go back to the game.
        onSaid={(input) => plays && input.blur()}
        onEscape={onClose}
      />
    </section>
  );
}
