// A connection that joins no room, for the directory and for careers.
import type { Goodbye } from "../generated/protocol/v1/control_pb";
import type { LobbyAnswer } from "../generated/protocol/v1/lobby_pb";
import type { ToPage } from "../generated/protocol/v1/page_pb";
import { identityIn, ownName } from "./identity";
import { Link, mayPass } from "./link";
import { refusalOf, type Request, Requests } from "./requests";

export class LobbyClient {
  private readonly link: Link;
  private readonly requests = new Requests((message) => this.link.send(message));
  /** Undefined while there is no connection. */
  private greetedAs: string | undefined;
  /** Each is told once whether a connection was made. */
  private readonly awaitingLink: ((made: boolean) => void)[] = [];

  constructor(private readonly onGoodbye: (goodbye: Goodbye) => void) {
    this.link = new Link({
      opened: () => this.greet(),
      received: (message) => this.receive(message),
      lost: () => this.noteLoss(),
    });
  }

  /** Waits for a connection that is being made. It never rejects. */
  async ask(request: Request): Promise<LobbyAnswer> {
    const made = this.greetedAs !== undefined || (await new Promise((tell) => this.awaitingLink.push(tell)));
    return made ? this.requests.ask(request) : refusalOf("the server does not answer");
  }

  /** A name belongs to a connection, so this dials again if the user has typed another. */
  takeOwnName(): void {
    if (this.greetedAs === undefined || this.greetedAs === ownName()) return;
    this.noteLoss();
    this.link.dial();
  }

  close(): void {
    this.link.close();
    this.noteLoss();
  }

  private greet(): void {
    const identity = identityIn(undefined);
    this.link.greet(identity);
    this.greetedAs = identity.name;
    for (const tell of this.awaitingLink.splice(0)) tell(true);
  }

  private noteLoss(): void {
    this.greetedAs = undefined;
    this.requests.abandon();
    for (const tell of this.awaitingLink.splice(0)) tell(false);
  }

  private receive({ case: kind, value }: ToPage["body"]): void {
    if (kind === "lobbyAnswer") this.requests.take(value);
    if (kind !== "goodbye") return;
    if (mayPass(value)) return this.link.lose();
    this.close();
    this.onGoodbye(value);
  }
}
