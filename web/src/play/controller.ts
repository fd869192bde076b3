// The state of a player's controls, and all that the pointer, the keys and the buttons can do with it.
import { Listeners, type Unsubscribe } from "../app/listeners";
import type { MatchContext } from "../app/match_context";
import type { Point, Unit } from "../records";
import { ACTIONS } from "./actions";
import { Alarms, Warner } from "./alarms";
import type { ControlGroups } from "./control_groups";
import { Dispatch } from "./dispatch";
import type { Command, Order } from "./orders";
import { clashesWithPlans, type Site, siteFor } from "./placement";
import { makersOf } from "./production";
import { heartOf, idsOf } from "./selection";
import { armyOf, commanderOf, idleBuilders, isCarried, typeOf, unitsOf } from "./situation";
import {
  type Assignment,
  assignmentsFor,
  draftFor,
  fitFor,
  orderOf,
  promptOf,
  subjectAt,
  type TaskDraft,
  withPoint,
} from "./tasks";
import { type Aim, type AimedVerb, aimedOrders, canObey, obviousOrders } from "./verbs";
import { warningText } from "./wording";

/** What the next left click does. */
export type Mode =
  | { readonly kind: "select" }
  | { readonly kind: "aim"; readonly verb: AimedVerb }
  | { readonly kind: "place"; readonly type: number }
  | { readonly kind: "draft"; readonly draft: TaskDraft };

export type Menu = "tasks" | "allies";

/** The orders that cannot be taken back. */
export type Grave = "selfDestruct" | "resign";

const SELECTING: Mode = { kind: "select" };
/** On a laptop, this keeps the metal spots of a base clear of the panels. */
const OPENING_ZOOM = 0.8;

export class Controller {
  readonly dispatch: Dispatch;
  /** Told after each thing that the player does. */
  readonly changes = new Listeners();
  selection: ReadonlySet<number> = new Set();
  mode = SELECTING;
  /** Awaits the player's confirmation. */
  question: Grave | undefined;
  menu: Menu | undefined;

  private readonly alarms: Alarms;
  private readonly warner: Warner;
  /** Shift has kept the mode after a click, so letting go of it ends the mode. */
  private repeating = false;

  constructor(
    readonly context: MatchContext,
    readonly groups: ControlGroups,
  ) {
    this.dispatch = new Dispatch(context);
    this.alarms = new Alarms(context.seat, (type) => typeOf(context, { type }).commander);
    this.warner = new Warner(context.seat);
  }

  /** Opens on the commander, and follows the match until the result is called. */
  start(): Unsubscribe {
    const { context } = this;
    const commander = commanderOf(context);
    if (commander) this.select([commander.id]);
    // The screen's first frame aims the camera at the seat's start, which the commander may have left.
    const opening = requestAnimationFrame(() => {
      const { camera } = context.battlefield;
      if (commander) camera.jumpTo(commander, OPENING_ZOOM);
      // A mission often starts at the edge, and has no base to be built all round.
      if (context.view.legend.mission) camera.shunEdges();
    });
    const stops = [
      context.onUpdate(() => this.follow()),
      context.onRefusal(({ sequence }) => this.dispatch.refused(sequence)),
    ];
    return () => {
      cancelAnimationFrame(opening);
      stops.forEach((stop) => stop());
      this.select([]);
    };
  }

  get selected(): Unit[] {
    return unitsOf(this.context, this.selection);
  }

  /** The selected units that take the player's orders. */
  get commanded(): Unit[] {
    return this.selected.filter((unit) => unit.seat === this.context.seat);
  }

  select(ids: readonly number[]): void {
    this.context.battlefield.selection = this.selection = new Set(ids);
    this.enter(SELECTING);
  }

  /** Selects them, or looks at them if they are the selection already. */
  recall(units: readonly Unit[]): void {
    const again = units.length === this.selection.size && units.every(({ id }) => this.selection.has(id));
    if (again) this.lookAt(heartOf(units));
    else if (units.length > 0) this.select(idsOf(units));
  }

  membersOf(group: number): Unit[] {
    const { seat } = this.context;
    const members = unitsOf(this.context, this.groups.members(group));
    return members.filter((unit) => unit.seat === seat && !isCarried(unit));
  }

  assignGroup(group: number): void {
    this.groups.assign(group, idsOf(this.commanded));
    this.changes.tell();
  }

  findCommander(): void {
    this.find(commanderOf(this.context));
  }

  findIdleBuilder(): void {
    const idle = idleBuilders(this.context);
    if (idle.length === 0) this.context.toast("No builder is idle");
    const current = this.selection.size === 1 ? idle.findIndex(({ id }) => this.selection.has(id)) : -1;
    this.find(idle[(current + 1) % idle.length]);
  }

  findArmy(): void {
    this.recall(armyOf(this.context));
  }

  lookAtAttack(): void {
    this.lookAt(this.alarms.latest);
  }

  can(verb: AimedVerb): boolean {
    return this.commanded.some((unit) => canObey(this.context, unit, verb));
  }

  aim(verb: AimedVerb): void {
    if (this.can(verb)) this.enter({ kind: "aim", verb });
  }

  place(type: number): void {
    this.enter({ kind: "place", type });
  }

  get assignments(): Assignment[] {
    return assignmentsFor(this.context, this.commanded);
  }

  toggleMenu(menu: Menu): void {
    const opens = this.menu !== menu && (menu !== "tasks" || this.assignments.length > 0);
    this.enter(SELECTING);
    this.menu = opens ? menu : undefined;
    this.changes.tell();
  }

  assign(assignment: Assignment): void {
    this.layOut(draftFor(assignment));
  }

  layOut(draft: TaskDraft): void {
    this.enter({ kind: "draft", draft });
  }

  /** Gives what has been laid out, and returns whether that was enough for an order. */
  giveDraft(queued: boolean, subject?: number): boolean {
    const { mode, context, commanded } = this;
    if (mode.kind !== "draft") return false;
    const order = orderOf(context, commanded, mode.draft, subject);
    if (!order) return false;
    const markAt = context.view.unit(subject ?? 0) ?? mode.draft.points.at(-1) ?? heartOf(commanded);
    this.dispatch.send([order], queued, markAt);
    this.enter(SELECTING);
    return true;
  }

  /** Steps back: out of a question, a menu or a mode, or else out of the selection. */
  cancel(): void {
    if (this.question || this.menu || this.mode.kind !== "select") this.enter(SELECTING);
    else this.select([]);
  }

  releaseShift(): void {
    if (this.repeating) this.enter(SELECTING);
  }

  siteAt(type: number, place: Point, queued: boolean): Site {
    const site = siteFor(this.context, type, place);
    const clash = queued && !site.fault && clashesWithPlans(this.context, type, site.at, this.selection);
    return clash ? { ...site, fault: "Another structure is planned here" } : site;
  }

  /** What the chosen verb would order there, or with none chosen, a right click. */
  ordersAt(aim: Aim): Order[] {
    const { context, commanded, mode } = this;
    return mode.kind === "aim"
      ? aimedOrders(context, commanded, mode.verb, aim)
      : obviousOrders(context, commanded, aim);
  }

  /** `last` ends a route there. */
  orderAt(aim: Aim, queued: boolean, last = false): void {
    const { mode } = this;
    if (mode.kind === "draft") return this.draftAt(mode.draft, aim, queued, last);
    if (mode.kind === "place") {
      const { at, fault } = this.siteAt(mode.type, aim.at, queued);
      if (fault) return this.decline(fault, at);
      const units = idsOf(makersOf(this.context, this.commanded, mode.type));
      this.dispatch.send([{ units, command: { verb: "build", type: mode.type, at } }], queued, at);
    } else {
      const orders = this.ordersAt(aim);
      if (orders.length === 0 && mode.kind === "aim") return this.decline(ACTIONS[mode.verb].prompt, aim.at);
      this.dispatch.send(orders, queued, aim.at);
    }
    this.enter(queued ? mode : SELECTING, queued);
  }

  produce(type: number, count: number): void {
    this.tell(makersOf(this.context, this.commanded, type), { verb: "produce", type, count });
  }

  stop(): void {
    this.tell(this.commanded, { verb: "stop" }, heartOf(this.commanded));
  }

  tell(units: readonly Unit[], command: Command, markAt?: Point): void {
    if (units.length > 0) this.dispatch.send([{ units: idsOf(units), command }], false, markAt);
    this.enter(SELECTING);
  }

  ask(question: Grave): void {
    if (question === "selfDestruct" && this.commanded.length === 0) return;
    this.mode = SELECTING;
    this.question = question;
    this.changes.tell();
  }

  confirm(): void {
    if (this.question === "selfDestruct") this.tell(this.commanded, { verb: "selfDestruct" });
    if (this.question === "resign") this.dispatch.send([{ units: [], command: { verb: "resign" } }]);
    this.enter(SELECTING);
  }

  private draftAt(draft: TaskDraft, aim: Aim, queued: boolean, last: boolean): void {
    const { assignment } = draft;
    const subject = subjectAt(this.context, assignment, aim);
    if (subject !== undefined && this.giveDraft(queued, subject)) return;
    if (assignment.takes === "ward") return this.decline(promptOf(assignment), aim.at);
    this.layOut(withPoint(draft, aim.at));
    if (last) this.giveDraft(queued);
  }

  private enter(mode: Mode, repeating = false): void {
    this.mode = mode;
    this.repeating = repeating;
    this.question = this.menu = undefined;
    this.changes.tell();
  }

  private decline(why: string, at: Point): void {
    this.context.battlefield.markOrder("refused", at);
    this.context.toast(why, "warning");
  }

  private find(unit: Unit | undefined): void {
    if (!unit) return;
    this.select([unit.id]);
    this.lookAt(unit);
  }

  private lookAt(place: Point | undefined): void {
    if (place) this.context.battlefield.camera.jumpTo(place);
  }

  private follow(): void {
    const { context, mode } = this;
    const left = this.selected.filter((unit) => !isCarried(unit));
    if (left.length < this.selection.size) {
      context.battlefield.selection = this.selection = new Set(idsOf(left));
      const unable =
        (mode.kind === "aim" && !this.can(mode.verb)) ||
        (mode.kind === "place" && makersOf(context, this.commanded, mode.type).length === 0) ||
        (mode.kind === "draft" && fitFor(context, this.commanded, mode.draft.assignment).length === 0) ||
        (this.question === "selfDestruct" && left.length === 0);
      if (unable) this.enter(SELECTING);
    }

    for (const warning of this.warner.hear(context.view.events, performance.now())) {
      context.toast(warningText(context, warning), "warning");
      this.alarms.latest = warning;
    }
    const attack = this.alarms.hear(context.view.events, performance.now());
    if (!attack) return;
    const { title, commander } = typeOf(context, attack);
    context.battlefield.ping(attack);
    context.toast(`${title} under attack. Space to look.`, commander ? "danger" : "warning");
  }
}
