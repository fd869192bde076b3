// One visit to a match, live or recorded: what is known of it, and which tick is to be drawn.
import { Listeners } from "../app/listeners";
import type { Refusal } from "../app/match_context";
import { forgetPlan } from "../app/new_match";
import type { LinkOptions } from "../app/routes";
import { Toasts } from "../app/toasts";
import { asSentence, capitalised, teamsOf, TICKS_PER_SECOND } from "../app/wording";
import type { Briefing } from "../generated/games/frontline/v1/mission_pb";
import type { Scenery } from "../generated/games/frontline/v1/scenery_pb";
import type { Chat, Joined } from "../generated/protocol/v1/control_pb";
import type { Ending, MatchSettings } from "../generated/protocol/v1/match_pb";
import { listSeats } from "../lobby/settings";
import { readBriefing } from "../mission/briefing";
import * as api from "../net/api";
import { Checker, type Moment } from "../net/checked_view";
import { forgetSeat, identityIn, rememberSeat } from "../net/identity";
import { type ConnectionState, type JoinRequest, MatchClient } from "../net/match_client";
import type { Room } from "../net/room";
import type { View } from "../records";
import { History } from "./history";
import { Playback } from "./playback";
import { Playout } from "./playout";
import { Reel } from "./reel";
import { SegmentStore } from "./segment_store";

/** A player gives up a little smoothness to see the effect of an order sooner. */
const SPARE_MS = { player: 10, watcher: 120 };
const TIMELINE_REFRESH_MS = 20_000;
const GROWTH_CHECK_MS = 2000;
const NEARLY_LIVE_TICKS = 2 * TICKS_PER_SECOND;

export type Source =
  | {
      readonly kind: "live";
      readonly request: JoinRequest;
      readonly recorded: boolean;
      /** In place of the launch, if the request names its match. */
      readonly match?: api.MatchListing;
    }
  | { readonly kind: "replay"; readonly match: api.MatchListing };

export interface MatchOutline {
  readonly match_id: string;
  readonly map: string;
  readonly mission: string | null;
  readonly seats: readonly api.SeatListing[];
}

export class Session {
  readonly changes = new Listeners();
  readonly updates = new Listeners<View>();
  readonly refusals = new Listeners<Refusal>();
  readonly chatLines = new Listeners<Chat>();
  /** The picture has been cut to another time, with a place to look at if there is one. */
  readonly cuts = new Listeners<api.Fight | undefined>();
  readonly checker = new Checker();
  readonly reel = new Reel();
  readonly history = new History();
  readonly toasts = new Toasts();
  readonly client: MatchClient | undefined;

  match: MatchOutline | undefined;
  scenery: Scenery | undefined;
  briefing: Briefing | undefined;
  /** In a replay, what its brains wrote. */
  log: api.BrainLog | undefined;
  /** Present in a replay, and while a live match is rewound. */
  playback: Playback | undefined;
  /** Whose view a watcher has asked for. */
  team: number | undefined;
  /** Why the match cannot be shown, if it is not the server's refusal. */
  failure: string | undefined;
  tick = 0;

  private playout = new Playout(TICKS_PER_SECOND, SPARE_MS.watcher);
  private readonly ended = new AbortController();
  private readonly timers: ReturnType<typeof setInterval>[] = [];
  private store: SegmentStore | undefined;
  private linkedTick: number | undefined;

  constructor(
    readonly source: Source,
    readonly options: LinkOptions,
  ) {
    const plays = source.kind === "live" && source.request.plays;
    this.team = plays ? undefined : options.team;
    if (source.kind === "live") {
      this.linkedTick = options.tick;
      this.client = this.connect({ ...source.request, team: this.team });
    } else {
      if (!teamsOf(source.match.seats).some((team) => team === this.team)) this.team = undefined;
      this.meet(source.match);
      this.seek(options.tick ?? 0);
    }
  }

  get seat(): number | undefined {
    return this.client?.joined?.seat;
  }

  get room(): Room | undefined {
    return this.client?.room;
  }

  /** The room, while it has no match to show. */
  get gathering(): Room | undefined {
    return this.room?.isGathering && !this.match ? this.room : undefined;
  }

  get connection(): ConnectionState | "replay" {
    return this.client?.state ?? "replay";
  }

  /** The server keeps a replay, and this visitor may look back in it. */
  get canSeek(): boolean {
    // The replay of a room with a password is given to nobody until its end.
    const isSealed = this.room?.state.hasPassword && !this.ending;
    return this.source.kind === "replay" || (this.source.recorded && this.seat === undefined && !isSealed);
  }

  /** A live feed that has ended cannot be joined again. */
  get canChangeView(): boolean {
    return this.seat === undefined && (this.playback !== undefined || !this.client?.ending);
  }

  get lastTick(): number {
    return (this.source.kind === "replay" ? this.source.match.ticks : this.client?.newest?.view.tick) ?? 0;
  }

  /** The picture has come to the match's last tick. */
  get finished(): boolean {
    if (!this.client) return this.playback?.atEnd ?? false;
    return !this.playback && this.client.ending !== undefined && this.tick >= this.lastTick;
  }

  /** The mission's or the map's. */
  get title(): string {
    return this.briefing?.title ?? capitalised(this.match?.map ?? "");
  }

  get ending(): Ending | undefined {
    return this.client?.ending ?? this.playback?.ending;
  }

  /** Moves `tick` on. Call it on every animation frame. */
  advance(now: number): void {
    const { playback } = this;
    playback?.advance(now);
    if (playback && this.client && !playback.paused) {
      const caughtUp = playback.buffering && this.lastTick - playback.tick < NEARLY_LIVE_TICKS;
      if (playback.atEnd || caughtUp) this.goLive();
    }
    this.tick = this.playback?.tick ?? this.playout.tickAt(now);
  }

  seek(tick: number, fight?: api.Fight): void {
    this.rewound()?.seek(tick);
    this.tick = this.playback?.tick ?? this.tick;
    this.cuts.tell(fight);
    this.changes.tell();
  }

  stopAt(tick: number): void {
    const playback = this.rewound();
    if (playback) playback.paused = true;
    this.seek(tick);
  }

  togglePause(): void {
    if (this.finished) return this.seek(0);
    const playback = this.rewound();
    if (playback) playback.paused = !playback.paused;
    this.changes.tell();
  }

  setSpeed(speed: number): void {
    const playback = this.rewound();
    if (playback) playback.speed = speed;
    this.changes.tell();
  }

  goLive(): void {
    if (!this.client?.newest || !this.playback) return;
    this.playback = undefined;
    this.cutToLive(this.client.newest);
    this.cuts.tell(undefined);
    this.changes.tell();
  }

  viewAs(team: number | undefined): void {
    if (!this.canChangeView) return;
    this.team = team;
    this.store = undefined;
    this.client?.viewAs(team);
    if (this.match) this.playback?.useStore(this.storeOf(this.match));
    this.changes.tell();
  }

  fail(why: string): void {
    this.failure = why;
    this.changes.tell();
  }

  close(): void {
    this.ended.abort();
    this.timers.forEach(clearInterval);
    if (this.room?.isGathering && !this.client?.closed) forgetSeat(this.room.state.room);
    this.client?.leave();
  }

  private connect(request: JoinRequest): MatchClient {
    const identity = identityIn(request.room);
    return new MatchClient(request, identity, this.checker, {
      changed: () => this.changes.tell(),
      admitted: ({ room, seat }) => {
        forgetPlan(room);
        if (seat !== undefined) rememberSeat(room, identity.name);
      },
      launched: (settings: MatchSettings, joined: Joined) => {
        if (joined.seat !== undefined) this.playout = new Playout(TICKS_PER_SECOND, SPARE_MS.player);
        this.meet({
          match_id: joined.matchId,
          map: settings.map,
          mission: settings.mission || null,
          seats: listSeats(settings),
        });
      },
      requestRefused: (why) => this.toasts.add(asSentence(why), "warning"),
      advanced: (moment, follows) => this.takeLive(moment, follows),
      orderRefused: (refusal) => {
        this.toasts.add(asSentence(refusal.text), "warning");
        this.refusals.tell(refusal);
      },
      heard: (chat) => this.chatLines.tell(chat),
    });
  }

  private meet(match: MatchOutline): void {
    const id = match.match_id;
    this.match = match;
    this.load(
      id,
      api.fetchScenery,
      (scenery) => (this.scenery = scenery),
      (why) => this.fail(asSentence(why)),
    );
    // The match can be watched without its briefing, its graphs and its marks.
    if (match.mission) this.load(id, api.fetchBriefing, (bytes) => (this.briefing = readBriefing(bytes)));
    const loadTimeline = () => this.load(id, api.fetchTimeline, (timeline) => this.history.adopt(timeline));

    // A player's graphs hold only what their own view does.
    if (!this.canSeek) return;
    loadTimeline();
    if (this.source.kind === "live") {
      const isGrowing = () => this.connection === "live" && !document.hidden;
      this.timers.push(
        setInterval(() => isGrowing() && loadTimeline(), TIMELINE_REFRESH_MS),
        setInterval(() => this.store?.forgetMisses(), GROWTH_CHECK_MS),
      );
    } else if (match.seats.some((seat) => seat.package)) {
      this.load(
        id,
        api.fetchLog,
        (log) => (this.log = log),
        (why) => this.toasts.add(`No log: ${why}`, "warning"),
      );
    }
  }

  /** Asks for a part of a match until it comes, the server refuses, or the session is closed. */
  private load<Part>(
    id: string,
    fetchPart: (id: string, signal: AbortSignal) => Promise<Part>,
    take: (part: Part) => void,
    onFailure?: (why: string) => void,
  ): void {
    const { signal } = this.ended;
    api
      .persistently(() => fetchPart(id, signal), signal)
      .then((part) => {
        take(part);
        this.changes.tell();
      })
      .catch((error) => onFailure?.(api.asFailure(error).message));
  }

  private takeLive(moment: Moment, follows: boolean): void {
    const client = this.client!;
    if (!this.match && this.source.match) this.meet(this.source.match);
    if (!this.playback && follows) {
      this.reel.add(moment);
      this.playout.arrive(moment.view.tick, performance.now());
    } else if (!this.playback) {
      this.cutToLive(moment);
    }
    this.history.extend(moment.view);
    if (client.ending && client.joined) forgetSeat(client.joined.room);
    if (this.linkedTick !== undefined && this.canSeek) this.seek(this.linkedTick);
    this.linkedTick = undefined;
    this.updates.tell(moment.view);
  }

  private cutToLive(moment: Moment): void {
    this.reel.jumpTo(moment);
    this.playout.restart(moment.view.tick, performance.now());
    this.tick = moment.view.tick;
  }

  /** The playback, which a live match gets at the tick on screen. */
  private rewound(): Playback | undefined {
    if (this.playback || !this.canSeek || !this.match) return this.playback;
    this.playback = new Playback(this.storeOf(this.match), this.checker, this.reel, () => this.lastTick);
    this.playback.seek(this.tick);
    return this.playback;
  }

  private storeOf({ match_id }: MatchOutline): SegmentStore {
    const { team } = this;
    return (this.store ??= new SegmentStore((tick) => api.fetchSegment(match_id, tick, team)));
  }
}
