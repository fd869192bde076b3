// Puts a session on the battlefield, frame by frame.
import type { MatchContext } from "../app/match_context";
import { namesOfSeats } from "../app/wording";
import type { Fight } from "../net/api";
import type { Moment } from "../net/checked_view";
import type { Point } from "../records";
import { Battlefield, Minimap, Signposts } from "../render";
import { ActionCamera } from "./action_camera";
import type { Session } from "./session";

const PLAYER_ZOOM = 1;

export class Stage {
  following: boolean;

  private readonly action = new ActionCamera();
  private readonly stopListening: () => void;
  private request = requestAnimationFrame((now) => this.frame(now));
  private placed = false;
  /** What was on screen at a cut; the camera waits until it has gone. */
  private cut: { from: Moment | undefined; fight: Fight | undefined } | undefined;

  constructor(
    private readonly session: Session,
    readonly battlefield: Battlefield,
    readonly minimap: Minimap,
    private readonly signposts: Signposts,
  ) {
    this.following = session.seat === undefined;
    battlefield.controls.leftButtonPans = session.seat === undefined;
    battlefield.camera.onUserMove = () => this.follow(false);
    this.stopListening = session.cuts.add((fight) => (this.cut = { from: session.reel.current, fight }));
  }

  /** Rejects with `NoWebGl`. The session must know its match and its scenery. */
  static async open(session: Session, field: HTMLElement, corner: HTMLElement): Promise<Stage> {
    const battlefield = await Battlefield.create(field, session.scenery!, session.match!.seats);
    return new Stage(
      session,
      battlefield,
      new Minimap(corner, battlefield),
      new Signposts(field, battlefield),
    );
  }

  follow(following: boolean): void {
    if (following === this.following) return;
    this.following = following;
    this.session.changes.tell();
  }

  toggleRadar(): void {
    this.battlefield.showRadar = !this.battlefield.showRadar;
    this.session.changes.tell();
  }

  toggleWarMap(): void {
    this.battlefield.showWarMap = !this.battlefield.showWarMap;
    this.session.changes.tell();
  }

  lookAt(place: Point): void {
    this.follow(false);
    this.battlefield.camera.glideTo(place);
  }

  showWholeMap(): void {
    this.follow(false);
    this.battlefield.camera.fitMap();
  }

  /** Undefined for a watcher, and before the first view. */
  playerContext(): MatchContext | undefined {
    const { session, battlefield, minimap } = this;
    const { client, seat, match, scenery } = session;
    if (!client?.newest || seat === undefined || !match || !scenery) return undefined;
    return {
      matchId: match.match_id,
      seat,
      colours: match.seats.map(({ colour }) => colour),
      teams: match.seats.map(({ team }) => team),
      names: namesOfSeats(match.seats),
      scenery,
      battlefield,
      minimap,
      get view() {
        return client.newest!.view;
      },
      get lastApplied() {
        return client.lastApplied;
      },
      onUpdate: (listener) => session.updates.add(listener),
      submit: (payload) => client.submit(payload),
      onRefusal: (listener) => session.refusals.add(listener),
      toast: (text, kind) => {
        session.toasts.add(text, kind);
        session.changes.tell();
      },
    };
  }

  destroy(): void {
    cancelAnimationFrame(this.request);
    this.stopListening();
    this.minimap.destroy();
    this.signposts.destroy();
    this.battlefield.destroy();
  }

  private frame(now: number): void {
    this.request = requestAnimationFrame((next) => this.frame(next));
    const { session, battlefield } = this;
    session.advance(now);
    for (const view of session.reel.takeUnshown()) battlefield.show(view);
    for (const passed of session.reel.windTo(session.tick)) this.action.note(passed.view);
    if (session.reel.current) this.aimCamera(session.reel.current, now);
    battlefield.draw(session.tick, now);
  }

  private aimCamera(moment: Moment, now: number): void {
    const { camera } = this.battlefield;
    const start = this.placed ? undefined : moment.view.legend.seats[this.session.seat ?? -1]?.start;
    if (start) camera.jumpTo(start, PLAYER_ZOOM);
    this.placed = true;

    if (this.cut) {
      if (this.cut.from === moment) return;
      this.action.reset();
      if (this.cut.fight) this.action.dwell(camera, this.cut.fight, now);
      this.cut = undefined;
    }
    if (this.following) this.action.steer(camera, moment.view, now);
  }
}
