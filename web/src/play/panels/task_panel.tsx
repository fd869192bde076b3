// Choosing a task for the selection, and laying it out.
import type { Controller } from "../controller";
import { typeOf } from "../situation";
import { fitFor, flies, orderOf, promptOf, type TaskDraft } from "../tasks";
import { Key } from "./parts";

/** Above the ground, in world units. */
const HEIGHTS = [
  { name: "Low", height: 30, meaning: "Hug the ground, under the radar" },
  { name: "Cruise", height: 0, meaning: "Fly at the usual height" },
  { name: "High", height: 600, meaning: "Fly high, where every radar sees" },
];

export function TaskMenu({ controller }: { controller: Controller }) {
  if (controller.menu !== "tasks" || controller.assignments.length === 0) return null;
  return (
    <section class="panel play-tasks" aria-label="Tasks">
      {controller.assignments.map((assignment) => (
        <button
          class="button"
          key={assignment.kind}
          aria-label={assignment.title}
          onClick={() => controller.assign(assignment)}
        >
          <b>{assignment.title}</b>
          <span class="muted">{assignment.meaning}</span>
        </button>
      ))}
    </section>
  );
}

export function DraftBar({ controller, draft }: { controller: Controller; draft: TaskDraft }) {
  const { context, commanded } = controller;
  const { assignment, loop, battle, points } = draft;
  const { title, takes } = assignment;
  const toggle = (name: string, meaning: string, on: boolean, change: Partial<TaskDraft>) => (
    <button
      class="button"
      key={name}
      title={meaning}
      aria-pressed={on}
      onClick={() => controller.layOut({ ...draft, ...change })}
    >
      {name}
    </button>
  );
  const hasRoute = takes !== "ward" && takes !== "targets";
  const inTheAir = fitFor(context, commanded, assignment).some((unit) => flies(typeOf(context, unit)));
  return (
    <section class="panel play-draft" aria-label="Briefing">
      <p>
        <b>{title}</b> <span class="muted">{promptOf(assignment)}</span>
      </p>
      <div class="play-line">
        {hasRoute &&
          inTheAir &&
          HEIGHTS.map(({ name, height, meaning }) =>
            toggle(name, meaning, height === draft.height, { height }),
          )}
        {takes === "battle" &&
          toggle("Battle", "Stand for battle at the next waypoint", battle, { battle: !battle })}
        {hasRoute && toggle("Loop", "After the last waypoint comes the first", loop, { loop: !loop })}
        <button class="button play-end" onClick={() => controller.cancel()}>
          Cancel
          <Key name="Esc" />
        </button>
        {orderOf(context, commanded, draft) && (
          <button class="button" onClick={({ shiftKey }) => controller.giveDraft(shiftKey)}>
            {points.length > 0 ? "Go" : "Right here"}
            <Key name="T" />
          </button>
        )}
      </div>
    </section>
  );
}
