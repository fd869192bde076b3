// Keeps asking the server for its directory, on a connection that joins no room.
import type { Goodbye } from "../generated/protocol/v1/control_pb";
import type { Directory } from "../generated/protocol/v1/lobby_pb";
import type { ToPage } from "../generated/protocol/v1/page_pb";
import { identityIn } from "./identity";
import { Link, mayPass } from "./link";

const REFRESH_MS = 2000;

export interface Listed {
  readonly directory?: Directory;
  /** Why there is none. */
  readonly goodbye?: Goodbye;
}

export class DirectoryClient {
  private readonly link: Link;
  private readonly timer = setInterval(() => this.ask(), REFRESH_MS);

  constructor(private readonly onListed: (listed: Listed) => void) {
    this.link = new Link({
      opened: () => {
        this.link.greet(identityIn(undefined));
        this.ask();
      },
      received: (message) => this.receive(message),
      lost: () => undefined,
    });
  }

  close(): void {
    clearInterval(this.timer);
    this.link.close();
  }

  private ask(): void {
    this.link.send({ case: "lobbyRequest", value: { body: { case: "list", value: true } } });
  }

  private receive({ case: kind, value }: ToPage["body"]): void {
    if (kind === "lobbyAnswer" && value.directory) this.onListed({ directory: value.directory });
    if (kind !== "goodbye") return;
    if (mayPass(value)) return this.link.lose();
    this.close();
    this.onListed({ goodbye: value });
  }
}
