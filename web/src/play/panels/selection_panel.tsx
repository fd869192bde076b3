// What is selected, how it fares and what it is doing.
import { type Unit, Verb } from "../../records";
import type { Controller } from "../controller";
import { expectedQueue } from "../production";
import { byType } from "../selection";
import { isCarried, isFactory, isTransport, ownUnits, relationTo, titleOf, typeOf } from "../situation";
import { activityOf, percent, whole } from "../wording";
import { Bar, HealthBar, UnitIcon } from "./parts";

const BATCHES_SHOWN = 5;

function Queue({ controller, factory }: { controller: Controller; factory: Unit }) {
  const { context } = controller;
  const batches = expectedQueue(context, factory.id, controller.dispatch.pending);
  if (batches.length === 0) return <p class="muted">Right-click the map to set a rally point.</p>;
  const duty = context.view.duty(factory.id);
  const progress = duty?.step.verb === Verb.PRODUCE ? duty.produced : 0;
  return (
    <div class="play-line" role="group" aria-label="Queue">
      {batches.slice(0, BATCHES_SHOWN).map(({ type, count }, rank) => (
        <span class="play-chip" key={rank} title={typeOf(context, { type }).title}>
          <UnitIcon context={context} type={type} size={28} />
          <span class="play-count">{count}</span>
          <Bar share={rank === 0 ? progress : 0} kind="progress" />
        </span>
      ))}
      {batches.length > BATCHES_SHOWN && "…"}
      <span class="muted">{percent(progress)}</span>
      <button class="button play-end" onClick={() => controller.stop()}>
        Clear
      </button>
    </div>
  );
}

function One({ controller, unit }: { controller: Controller; unit: Unit }) {
  const { context } = controller;
  const type = typeOf(context, unit);
  const relation = relationTo(context, unit.seat);
  const own = relation === "own";
  const owner = relation === "neutral" ? "Neutral" : `${context.names[unit.seat]} (${relation})`;
  const isAboard = (other: Unit) => isCarried(other) && context.view.duty(other.id)?.host === unit.id;
  const queued = context.view.plansOf(unit.id).reduce((sum, plan) => sum + plan.count, 0);
  return (
    <>
      <div class="play-line">
        <UnitIcon context={context} type={unit.type} seat={unit.seat} size={48} />
        <div class="play-vitals">
          <div class="play-line">
            <b>{titleOf(context, unit)}</b>
            <span class="play-end muted">
              {whole(unit.health)} / {whole(type.health)}
            </span>
          </div>
          <HealthBar share={unit.health / type.health} />
          <span class="play-activity">
            {own ? activityOf(context, unit) : owner}
            {queued > 0 && <span class="muted"> · {queued} more</span>}
          </span>
        </div>
      </div>
      {own && isFactory(type) && <Queue controller={controller} factory={unit} />}
      {own && isTransport(type) && (
        <p class="muted">
          Carrying {ownUnits(context).filter(isAboard).length} of {type.passengers}
        </p>
      )}
    </>
  );
}

function Many({ controller, units }: { controller: Controller; units: Unit[] }) {
  const { context } = controller;
  const activities = new Set(units.map((unit) => activityOf(context, unit)));
  const narrow = (type: number, drop: boolean) =>
    controller.select(units.filter((unit) => (unit.type === type) !== drop).map((unit) => unit.id));
  return (
    <>
      <div class="play-line">
        <b>{units.length} units</b>
        <span class="play-end play-activity">
          {activities.size === 1 ? [...activities] : "Various orders"}
        </span>
      </div>
      <div class="play-chips">
        {byType(units).map(({ type, units: alike }) => {
          const { title: kind, health } = typeOf(context, { type });
          const title = alike.length === 1 ? titleOf(context, alike[0]!) : kind;
          return (
            <button
              class="button play-chip"
              key={type}
              aria-label={`${alike.length} × ${title}`}
              title={`${title}: click to keep only these, Shift-click to drop them`}
              onClick={(event) => narrow(type, event.shiftKey)}
            >
              <UnitIcon context={context} type={type} size={32} />
              {alike.length > 1 && <span class="play-count">{alike.length}</span>}
              <HealthBar
                share={alike.reduce((sum, unit) => sum + unit.health, 0) / (health * alike.length)}
              />
            </button>
          );
        })}
      </div>
    </>
  );
}

export function SelectionPanel({ controller }: { controller: Controller }) {
  const units = controller.selected;
  if (!units[0]) return null;
  return (
    <section class="panel play-selection" aria-label="Selection">
      {units.length === 1 ? (
        <One controller={controller} unit={units[0]} />
      ) : (
        <Many controller={controller} units={units} />
      )}
    </section>
  );
}
