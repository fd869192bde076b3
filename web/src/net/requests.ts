// Pairs a connection's lobby requests with their answers.
import { create, type MessageInitShape } from "@bufbuild/protobuf";

import {
  type LobbyAnswer,
  LobbyAnswerSchema,
  type LobbyRequestSchema,
} from "../generated/protocol/v1/lobby_pb";
import type { Outgoing } from "./link";

export type Request = NonNullable<MessageInitShape<typeof LobbyRequestSchema>["body"]>;

export const refusalOf = (refusal: string) => create(LobbyAnswerSchema, { refusal });

export class Requests {
  private count = 0;
  private readonly waiting = new Map<number, (answer: LobbyAnswer) => void>();

  constructor(private readonly send: (message: Outgoing) => void) {}

  /** It never rejects: a lost link is a refusal. */
  ask(body: Request): Promise<LobbyAnswer> {
    const number = ++this.count;
    this.send({ case: "lobbyRequest", value: { number, body } });
    return new Promise((resolve) => this.waiting.set(number, resolve));
  }

  take(answer: LobbyAnswer): void {
    this.waiting.get(answer.number)?.(answer);
    this.waiting.delete(answer.number);
  }

  abandon(): void {
    for (const resolve of this.waiting.values())
      resolve(refusalOf("the connection was lost before the answer"));
    this.waiting.clear();
  }
}
