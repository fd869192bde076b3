// A seat's orders, numbered, and kept until the server can no longer lose them.
export interface NumberedOrder {
  readonly sequence: number;
  readonly payload: Uint8Array;
  readonly epoch: number;
  readonly voided: boolean;
}

export class OrderBook {
  private readonly kept = new Map<number, NumberedOrder>();
  private last = 0;

  get lastSequence(): number {
    return this.last;
  }

  /** `epoch` is that of the state on which the order was given. */
  add(payload: Uint8Array, epoch: number): NumberedOrder {
    const order = { sequence: ++this.last, payload, epoch, voided: false };
    this.kept.set(order.sequence, order);
    return order;
  }

  forgetUpTo(lastLogged: number): void {
    for (const sequence of this.kept.keys()) if (sequence <= lastLogged) this.kept.delete(sequence);
  }

  /** What to send to a server that holds the orders up to `lastHeld`. Voided ones fill any gap. */
  resume(lastHeld: number): NumberedOrder[] {
    this.last = Math.max(this.last, lastHeld);
    return Array.from({ length: this.last - lastHeld }, (_, index) => {
      const sequence = lastHeld + 1 + index;
      return this.kept.get(sequence) ?? { sequence, payload: new Uint8Array(), epoch: 0, voided: true };
    });
  }
}
