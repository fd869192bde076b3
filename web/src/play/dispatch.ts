// Sends orders, and remembers those that the view does not show yet so that the screen can answer at once.
import type { MatchContext } from "../app/match_context";
import type { Point } from "../records";
import { markerOf } from "./actions";
import { encodeOrder, type Order } from "./orders";

interface Sent {
  readonly sequence: number;
  readonly order: Order;
  readonly at: Point | undefined;
}

/** A refusal may come after the update that includes its order. */
const REMEMBERED = 64;

export class Dispatch {
  private sent: Sent[] = [];

  constructor(private readonly context: MatchContext) {}

  /** The oldest first. */
  get pending(): Order[] {
    return this.sent.filter(({ sequence }) => sequence > this.context.lastApplied).map(({ order }) => order);
  }

  /** Marks `at` on the battlefield for the first of them. */
  send(orders: readonly Order[], queued = false, at?: Point): void {
    for (const order of orders) {
      this.sent.push({ sequence: this.context.submit(encodeOrder(order, queued)), order, at });
    }
    this.sent = this.sent.slice(-REMEMBERED);
    if (at && orders[0]) this.context.battlefield.markOrder(markerOf(orders[0].command), at);
  }

  refused(sequence: number): void {
    const at = this.sent.find((sent) => sent.sequence === sequence)?.at;
    if (at) this.context.battlefield.markOrder("refused", at);
    this.sent = this.sent.filter((sent) => sent.sequence !== sequence);
  }
}
