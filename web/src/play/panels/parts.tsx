// Small pieces that the panels share.
import { useLayoutEffect, useRef } from "preact/hooks";

import type { MatchContext } from "../../app/match_context";
import { iconOf, NO_COLOUR } from "../../render";

export type Resource = "metal" | "energy";

export function UnitIcon(props: { context: MatchContext; type: number; seat?: number; size: number }) {
  const {
    context: { scenery, colours, seat },
    type,
    size,
  } = props;
  const colour = colours[props.seat ?? seat] ?? NO_COLOUR;
  const holder = useRef<HTMLSpanElement>(null);
  useLayoutEffect(
    () => holder.current?.replaceChildren(iconOf(scenery, type, colour, size)),
    [scenery, type, colour, size],
  );
  return <span class="play-icon" style={{ width: size, height: size }} ref={holder} aria-hidden="true" />;
}

const RESOURCE_SHAPES = { metal: "M3 1.5h6L12 6l-3 4.5H3L0 6z", energy: "M7.5 0 1.5 7H5l-1 5 6.5-7.5H6.5z" };

export function ResourceIcon({ resource }: { resource: Resource }) {
  return (
    <svg class={`play-resource-icon ${resource}`} viewBox="0 0 12 12" role="img" aria-label={resource}>
      <path d={RESOURCE_SHAPES[resource]} />
    </svg>
  );
}

export function Bar({ share, kind }: { share: number; kind: string }) {
  return (
    <span class={`play-bar ${kind}`} aria-hidden="true">
      <span style={{ width: `${Math.round(Math.min(1, share || 0) * 100)}%` }} />
    </span>
  );
}

export function HealthBar({ share }: { share: number }) {
  return <Bar share={share} kind={share > 0.6 ? "sound" : share > 0.3 ? "hurt" : "failing"} />;
}

export function Key({ name }: { name: string }) {
  return <kbd aria-hidden="true">{name}</kbd>;
}
