// Decides which attacks on the player deserve an alert.
import { EventKind, type GameEvent, isWarning, type Point } from "../records";

export type Attack = Pick<GameEvent, "kind" | "seat" | "type" | "x" | "z">;

/** A fight within this distance of an alert is the same fight. */
const SAME_FIGHT = 700;
const SAME_FIGHT_MS = 15_000;
const LEAST_GAP_MS = 4_000;
const SAME_WARNING_MS = 10_000;

export class Alarms {
  /** Where the player was last hit, alert or not. */
  latest: Point | undefined;

  private raised: { attack: Attack; at: number }[] = [];

  constructor(
    private readonly seat: number,
    private readonly isCommander: (type: number) => boolean,
  ) {}

  /** The attack to tell of, if any. `now` is in milliseconds. */
  hear(events: readonly Attack[], now: number): Attack | undefined {
    const attacks = events.filter(({ kind, seat }) => kind === EventKind.UNDER_ATTACK && seat === this.seat);
    this.raised = this.raised.filter(({ at }) => now - at < SAME_FIGHT_MS);
    const news = attacks.filter((attack) => this.isNews(attack, now));
    const attack = news.find(({ type }) => this.isCommander(type)) ?? news[0];
    if (attack) this.raised.push({ attack, at: now });
    // While an alert is fresh, the key leads to it rather than to some other skirmish.
    this.latest = attack ?? (this.raised.length > 0 ? this.latest : (attacks.at(-1) ?? this.latest));
    return attack;
  }

  private isNews({ type, x, z }: Attack, now: number): boolean {
    // The game hangs on the commander, so no lesser alert silences one about it.
    if (this.isCommander(type)) return !this.raised.some(({ attack }) => this.isCommander(attack.type));
    return this.raised.every(
      ({ attack, at }) => now - at >= LEAST_GAP_MS && Math.hypot(attack.x - x, attack.z - z) > SAME_FIGHT,
    );
  }
}

/** A whole squadron is warned at once, so the player hears of each kind only now and then. */
export class Warner {
  private readonly toldAt = new Map<EventKind, number>();

  constructor(private readonly seat: number) {}

  /** The warnings to tell of. `now` is in milliseconds. */
  hear<Event extends Attack>(events: readonly Event[], now: number): Event[] {
    return events.filter(({ kind, seat }) => {
      const isNews =
        isWarning(kind) &&
        seat === this.seat &&
        now - (this.toldAt.get(kind) ?? -Infinity) >= SAME_WARNING_MS;
      if (isNews) this.toldAt.set(kind, now);
      return isNews;
    });
  }
}
