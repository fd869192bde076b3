// What the selected builders or factories can make.
import { useState } from "preact/hooks";

import type { Controller } from "../controller";
import { expectedQueue, makersOf, productsOf } from "../production";
import { isFactory, isStructure, typeOf } from "../situation";
import { traitsOf, whole } from "../wording";
import { ResourceIcon, UnitIcon } from "./parts";

const BATCH = 5;

interface Props {
  controller: Controller;
  type: number;
}

function Details({ controller, type }: Props) {
  const { context } = controller;
  const product = typeOf(context, { type });
  const powers = makersOf(context, controller.commanded, type).map(
    (unit) => typeOf(context, unit).buildPower,
  );
  // Builders share a structure, but each factory makes its own unit.
  const power = isStructure(product) ? powers.reduce((sum, one) => sum + one, 0) : Math.max(...powers);
  return (
    <div class="panel play-details" role="tooltip">
      <b>{product.title}</b>
      <span class="muted">
        {whole(Math.max(1, product.buildTime / power))} s to build · {whole(product.health)} health
      </span>
      {traitsOf(context, type).map((line) => (
        <span key={line}>{line}</span>
      ))}
    </div>
  );
}

function Entry({ controller, type, advised, queued }: Props & { advised: boolean; queued: number }) {
  const { context, mode } = controller;
  const [pointedAt, setPointedAt] = useState(false);
  const product = typeOf(context, { type });
  const placed = isStructure(product);
  const chosen = mode.kind === "place" && mode.type === type;
  const choose = ({ shiftKey }: MouseEvent) =>
    placed ? controller.place(type) : controller.produce(type, shiftKey ? BATCH : 1);
  return (
    <div
      class={advised && !chosen ? "play-product advised" : "play-product"}
      onPointerEnter={() => setPointedAt(true)}
      onPointerLeave={() => setPointedAt(false)}
    >
      <button
        class="button"
        aria-label={`${placed ? "Build" : "Make"} ${product.title}`}
        aria-pressed={placed ? chosen : undefined}
        onClick={choose}
      >
        <UnitIcon context={context} type={type} size={32} />
        <span class="play-product-text">
          <span>{product.title}</span>
          <span class="play-cost">
            <ResourceIcon resource="metal" />
            {product.metal}
            <ResourceIcon resource="energy" />
            {product.energy}
          </span>
        </span>
        {queued > 0 && <span class="play-count">{queued}</span>}
        {!placed && <span class="play-end muted">+1</span>}
      </button>
      {!placed && (
        <button
          class="button"
          aria-label={`Make ${BATCH} of ${product.title}`}
          onClick={() => controller.produce(type, BATCH)}
        >
          +{BATCH}
        </button>
      )}
      {pointedAt && <Details controller={controller} type={type} />}
    </div>
  );
}

export function BuildMenu({ controller, advised }: { controller: Controller; advised: number | undefined }) {
  const { context, commanded, dispatch } = controller;
  const batches = commanded
    .filter((unit) => isFactory(typeOf(context, unit)))
    .flatMap((factory) => expectedQueue(context, factory.id, dispatch.pending));
  const queued = (type: number) =>
    batches.reduce((sum, batch) => sum + (batch.type === type ? batch.count : 0), 0);
  return (
    <div class="play-build" role="group" aria-label="Build menu">
      {productsOf(context, commanded).map((type) => (
        <Entry
          key={type}
          controller={controller}
          type={type}
          advised={type === advised}
          queued={queued(type)}
        />
      ))}
    </div>
  );
}
