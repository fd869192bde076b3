// A WebSocket to the server that dials again by itself until it is closed.
import { create, fromBinary, type MessageInitShape, toBinary } from "@bufbuild/protobuf";

import { type Goodbye, Goodbye_Reason } from "../generated/protocol/v1/control_pb";
import { FromPageSchema, type ToPage, ToPageSchema } from "../generated/protocol/v1/page_pb";
import type { Identity } from "./identity";

export type Outgoing = NonNullable<MessageInitShape<typeof FromPageSchema>["body"]>;

export interface LinkListener {
  opened(): void;
  received(message: ToPage["body"]): void;
  lost(): void;
}

const PROTOCOL_VERSION = 1;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3000;
const CHECK_MS = 1000;
// Silence is counted in checks and not in time, so that a tab that was frozen first reads what has come.
const SILENT_CHECKS = 5;
/** Nothing shows of a large snapshot until the whole of it is here. */
const SILENT_CHECKS_WHILE_LOADING = 30;

/** After any other, dialling again would bring the same. */
export const mayPass = ({ reason }: Goodbye) =>
  reason === Goodbye_Reason.TIMED_OUT || reason === Goodbye_Reason.SERVER_RESTARTING;

export class Link {
  expectsSnapshot = false;

  private socket: WebSocket | undefined;
  private retry: ReturnType<typeof setTimeout> | undefined;
  private retryMs = FIRST_RETRY_MS;
  private silentChecks = 0;
  private readonly watchdog = setInterval(() => this.checkSilence(), CHECK_MS);

  constructor(private readonly listener: LinkListener) {
    this.dial();
  }

  send(body: Outgoing): void {
    if (this.socket?.readyState !== WebSocket.OPEN) return;
    this.socket.send(toBinary(FromPageSchema, create(FromPageSchema, { body })));
  }

  greet({ secret, name, instance, password }: Identity): void {
    const hello = { protocolVersion: PROTOCOL_VERSION, name, instance, password };
    this.send({ case: "hello", value: { secret, hello } });
  }

  /** Begins a new connection at once. */
  dial(): void {
    this.hangUp();
    const address = new URL("api/socket", location.href);
    address.protocol = address.protocol === "https:" ? "wss:" : "ws:";
    const socket = (this.socket = new WebSocket(address));
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.listener.opened();
    socket.onclose = () => this.lose();
    socket.onmessage = ({ data }: MessageEvent<ArrayBuffer>) => this.receive(data);
  }

  /** Gives this connection up, and dials again after a pause. */
  lose(): void {
    this.hangUp();
    // The scatter keeps a restarted server's watchers from all returning in one instant.
    this.retry = setTimeout(() => this.dial(), this.retryMs * (0.75 + Math.random() / 2));
    this.retryMs = Math.min(LONGEST_RETRY_MS, this.retryMs * 2);
    this.listener.lost();
  }

  close(): void {
    clearInterval(this.watchdog);
    this.hangUp();
  }

  private receive(data: ArrayBuffer): void {
    this.silentChecks = 0;
    let message: ToPage;
    try {
      message = fromBinary(ToPageSchema, new Uint8Array(data));
    } catch {
      this.lose();
      return;
    }
    if (message.body.case === "ping" || message.body.case === "lobbyAnswer") this.retryMs = FIRST_RETRY_MS;
    this.listener.received(message.body);
  }

  private checkSilence(): void {
    const patience = this.expectsSnapshot ? SILENT_CHECKS_WHILE_LOADING : SILENT_CHECKS;
    if (this.socket && ++this.silentChecks > patience) this.lose();
  }

  private hangUp(): void {
    clearTimeout(this.retry);
    this.silentChecks = 0;
    this.expectsSnapshot = false;
    if (!this.socket) return;
    this.socket.onopen = this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
    this.socket = undefined;
  }
}
