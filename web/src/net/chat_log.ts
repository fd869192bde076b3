// The lines of a room's chat, each once, however often the server repeats them to one who returns.
import type { Chat } from "../generated/protocol/v1/control_pb";

export const MAX_LINE_BYTES = 500;
const LINES_KEPT = 200;

export interface ChatLine extends Chat {
  /** Counts the lines shown, notices too. */
  readonly serial: number;
}

export class ChatLog {
  lines: readonly ChatLine[] = [];
  private readonly seen = new Set<string>();

  get count(): number {
    return this.lines.at(-1)?.serial ?? 0;
  }

  /** Returns whether the line is new. Delayed lines come out of order, so each number is remembered. */
  add(chat: Chat, epoch: number): boolean {
    if (chat.number !== 0) {
      const key = `${epoch}:${chat.number}`;
      if (this.seen.has(key)) return false;
      this.seen.add(key);
      if (this.seen.size > LINES_KEPT) this.seen.delete(this.seen.values().next().value ?? "");
    }
    this.lines = [...this.lines.slice(1 - LINES_KEPT), { ...chat, serial: this.count + 1 }];
    return true;
  }
}
