// The page's end of page.proto: joins a room, follows its records, and comes back after a lost link.
import {
  type Chat,
  type Goodbye,
  type Join,
  Join_Role,
  type Joined,
  type OrderRefused,
} from "../generated/protocol/v1/control_pb";
import type { LobbyAnswer, RoomState } from "../generated/protocol/v1/lobby_pb";
import type { Ending, MatchSettings, SeatLink, Snapshot, Update } from "../generated/protocol/v1/match_pb";
import type { Ping, ToPage } from "../generated/protocol/v1/page_pb";
import { ChatLog, MAX_LINE_BYTES } from "./chat_log";
import type { Checker, Moment } from "./checked_view";
import { type Identity, tidyText } from "./identity";
import { Link, mayPass } from "./link";
import { OrderBook } from "./order_book";
import { refusalOf, type Request, Requests } from "./requests";
import { Room } from "./room";

export type Audience = "all" | "team" | "watchers";

export type ConnectionState =
  "connecting" | "waiting" | "delayed" | "loading" | "live" | "reconnecting" | "refused" | "ended";

export interface JoinRequest {
  readonly room: string;
  readonly plays: boolean;
  readonly create?: Pick<Join, "create" | "createIfMissing" | "options">;
  /** The room's. */
  readonly password?: string;
  /** Names one match, whatever its room holds by now. No launch comes. */
  readonly matchId?: string;
  /** Left out, a player gets the own team's view and a watcher sees everything. */
  readonly team?: number;
}

export interface ClientListener {
  /** Something other than the view is new. */
  changed(): void;
  admitted(joined: Joined): void;
  launched(settings: MatchSettings, joined: Joined): void;
  /** `follows` is false after a snapshot. */
  advanced(moment: Moment, follows: boolean): void;
  orderRefused(refusal: OrderRefused): void;
  requestRefused(why: string): void;
  heard(chat: Chat): void;
}

export class MatchClient {
  state: ConnectionState = "connecting";
  joined: Joined | undefined;
  room: Room | undefined;
  settings: MatchSettings | undefined;
  newest: Moment | undefined;
  ending: Ending | undefined;
  goodbye: Goodbye | undefined;
  seatLinks: readonly SeatLink[] = [];
  lastApplied = 0;
  /** Connections lost or never made since the last that worked. */
  failures = 0;
  closed = false;
  readonly chat = new ChatLog();

  private readonly orders = new OrderBook();
  private readonly link: Link;
  private readonly requests = new Requests((message) => this.link.send(message));
  private admitted = false;
  private feed = 0;
  private inStep = false;
  private epochOfView = 0;

  constructor(
    private request: JoinRequest,
    private readonly identity: Identity,
    private readonly checker: Checker,
    private readonly listener: ClientListener,
  ) {
    this.link = new Link({
      opened: () => this.greet(),
      received: (message) => this.receive(message),
      lost: () => this.noteLoss(),
    });
  }

  get canSay(): boolean {
    return this.admitted;
  }

  submit(payload: Uint8Array): number {
    const order = this.orders.add(payload, this.epochOfView);
    if (this.admitted) this.link.send({ case: "order", value: order });
    return order.sequence;
  }

  say(line: string, to: Audience): void {
    const text = tidyText(line, MAX_LINE_BYTES);
    const value = { text, toTeam: to === "team", toWatchers: to === "watchers" };
    if (text && this.admitted) this.link.send({ case: "say", value });
  }

  /** A view belongs to a connection, so this joins again. */
  viewAs(team: number | undefined): void {
    this.request = { ...this.request, team };
    if (this.closed || this.ending) return;
    this.admitted = false;
    this.link.dial();
    if (this.state === "live") this.enter("loading");
  }

  leave(): void {
    this.link.send({ case: "leave", value: {} });
    this.hangUp();
  }

  /** Unlike leaving, this gives no seat up. */
  hangUp(): void {
    this.link.close();
    this.admitted = false;
    this.closed = true;
  }

  private greet(): void {
    const { joined } = this;
    const { team, password } = this.request;
    const matchId = this.settings ? joined?.matchId : this.request.matchId;
    // People sit down and stand up, and a room is made only once.
    const plays = joined ? joined.seat !== undefined : this.request.plays;
    const plan = joined ? undefined : this.request.create;
    this.feed = 0;
    this.inStep = false;
    this.link.greet(this.identity);
    this.link.send({
      case: "join",
      value: {
        room: joined?.room ?? this.request.room,
        role: plays ? Join_Role.PLAYER : Join_Role.WATCHER,
        view: team === undefined || plays ? undefined : { case: "team", value: team },
        matchId,
        password,
        create: plan?.create,
        createIfMissing: plan?.createIfMissing,
        options: plan?.options,
      },
    });
  }

  private receive({ case: kind, value }: ToPage["body"]): void {
    if (kind === "update") return this.applyUpdate(value);
    if (kind === "joined") this.admit(value);
    else if (kind === "launch" && value.settings) this.launch(value.settings);
    else if (kind === "snapshot") this.loadSnapshot(value);
    else if (kind === "ping") this.answer(value);
    else if (kind === "orderRefused") this.listener.orderRefused(value);
    else if (kind === "chat" && this.chat.add(value, this.joined?.epoch ?? 0)) this.listener.heard(value);
    else if (kind === "roomState") this.takeRoom(value);
    else if (kind === "lobbyAnswer") this.requests.take(value);
    else if (kind === "goodbye") this.part(value);
    this.listener.changed();
  }

  private admit(joined: Joined): void {
    this.joined = joined;
    this.admitted = true;
    this.failures = 0;
    for (const order of this.orders.resume(joined.lastOrder)) this.link.send({ case: "order", value: order });
    if (this.settings ?? this.newest) this.awaitSnapshot();
    else this.awaitLaunch();
    this.listener.admitted(joined);
  }

  private awaitLaunch(): void {
    // Until the room's state comes, which is at once, the seats are all there is to go by.
    const gathering = this.room?.isGathering ?? Boolean(this.joined?.openSeats);
    this.enter(gathering ? "waiting" : this.joined?.delayS ? "delayed" : "loading");
  }

  private takeRoom(state: RoomState): void {
    const first = !this.room;
    this.room ??= new Room(state, (request) => this.ask(request));
    this.room.take(state);
    if (first && this.room.isGathering) void this.ask({ case: "list", value: true });
    if (!this.settings && !this.newest) this.awaitLaunch();
  }

  private async ask(request: Request): Promise<LobbyAnswer> {
    const answer = this.admitted
      ? await this.requests.ask(request)
      : refusalOf("there is no connection to the room");
    if (answer.refusal) this.listener.requestRefused(answer.refusal);
    if (answer.directory && this.room) this.room.catalog = answer.directory.catalog;
    this.listener.changed();
    return answer;
  }

  private launch(settings: MatchSettings): void {
    if (this.settings || !this.joined) return;
    this.settings = settings;
    this.awaitSnapshot();
    this.listener.launched(settings, this.joined);
  }

  private awaitSnapshot(): void {
    this.inStep = false;
    this.link.expectsSnapshot = true;
    this.enter("loading");
  }

  private loadSnapshot(snapshot: Snapshot): void {
    this.feed = snapshot.feedNumber;
    this.link.expectsSnapshot = false;
    this.epochOfView = this.joined?.epoch ?? 0;
    this.take(this.checker.begin(snapshot), snapshot, false);
    this.report(0);
  }

  private applyUpdate(update: Update): void {
    if (this.inStep && this.newest) this.take(this.checker.follow(this.newest, update), update, true);
  }

  private take(moment: Moment | undefined, message: Snapshot | Update, follows: boolean): void {
    if (!moment) {
      const { tick } = message;
      const value = { feedNumber: this.feed, tick, haltedAt: tick, checksum: this.checker.wrongChecksum };
      this.link.send({ case: "desync", value });
      this.awaitSnapshot();
      return;
    }
    this.newest = moment;
    this.inStep = true;
    this.ending = message.ending;
    this.lastApplied = message.lastOrders[this.joined?.seat ?? -1] ?? this.lastApplied;
    this.enter(this.ending ? "ended" : "live");
    this.listener.advanced(moment, follows);
  }

  // From the message and not from a timer, since a hidden tab's timers all but stop.
  private answer(ping: Ping): void {
    this.orders.forgetUpTo(ping.lastLoggedOrder);
    this.seatLinks = ping.seats;
    this.report(ping.number);
  }

  private report(ping: number): void {
    const tick = this.feed === 0 ? 0 : (this.newest?.view.tick ?? 0);
    const lastOrder = this.admitted ? this.orders.lastSequence : 0;
    this.link.send({ case: "progress", value: { feedNumber: this.feed, tick, ping, lastOrder } });
  }

  private part(goodbye: Goodbye): void {
    if (mayPass(goodbye)) return this.link.lose();
    this.leave();
    if (this.ending) return;
    this.goodbye = goodbye;
    this.enter("refused");
  }

  private noteLoss(): void {
    this.admitted = false;
    this.requests.abandon();
    this.seatLinks = [];
    this.failures++;
    if (this.ending) this.leave();
    else if (this.joined) this.state = "reconnecting";
    this.listener.changed();
  }

  private enter(state: ConnectionState): void {
    if (state === this.state) return;
    this.state = state;
    this.listener.changed();
  }
}
