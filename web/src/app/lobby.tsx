// What the screens outside a room share: their connection, and the notice when the server turns it away.
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";

import { type Goodbye, Goodbye_Reason } from "../generated/protocol/v1/control_pb";
import type { LobbyAnswer } from "../generated/protocol/v1/lobby_pb";
import { keepServerPassword } from "../net/identity";
import { LobbyClient } from "../net/lobby_client";
import type { Request } from "../net/requests";
import { Notice, Prompt } from "./widgets";
import { asSentence, refusalTitle } from "./wording";

export function WithLobby({ children }: { children: (lobby: LobbyClient) => ComponentChildren }) {
  const [goodbye, setGoodbye] = useState<Goodbye>();
  const [lobby, setLobby] = useState(() => new LobbyClient(setGoodbye));
  useEffect(() => () => lobby.close(), [lobby]);
  if (!goodbye) return <>{children(lobby)}</>;

  const tryPassword = (password: string) => {
    keepServerPassword(password);
    setGoodbye(undefined);
    setLobby(new LobbyClient(setGoodbye));
  };
  return (
    <Notice title={refusalTitle(goodbye)}>
      <p>{asSentence(goodbye.text)}</p>
      {goodbye.reason === Goodbye_Reason.SERVER_PASSWORD ? (
        <Prompt label="Password" action="Enter" secret onSubmit={tryPassword} />
      ) : (
        <button class="button" onClick={() => location.reload()}>
          Try again
        </button>
      )}
    </Notice>
  );
}

export interface Polled {
  /** The last that was no refusal. */
  readonly answer?: LobbyAnswer;
  /** Of the last request. */
  readonly refusal?: string;
}

/** Asks now, and again `refreshMs` after each answer. The function takes an answer that came another way. */
export function usePolled(
  lobby: LobbyClient,
  request: Request,
  refreshMs: number,
): [Polled, (answer: LobbyAnswer) => void] {
  const [polled, setPolled] = useState<Polled>({});
  const take = (answer: LobbyAnswer) =>
    setPolled((before) => (answer.refusal ? { ...before, refusal: answer.refusal } : { answer }));
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let mounted = true;
    const round = async () => {
      take(await lobby.ask(request));
      if (mounted) timer = setTimeout(() => void round(), refreshMs);
    };
    void round();
    return () => {
      mounted = false;
      clearTimeout(timer);
    };
  }, [lobby]);
  return [polled, take];
}
