// Small parts of the missions' and the campaigns' sheets.
import "./sheets.css";

import type { ComponentChildren } from "preact";

export function Story({ paragraphs }: { paragraphs: readonly string[] }) {
  return (
    <div class="story">
      {paragraphs.map((paragraph, at) => (
        <p key={at}>{paragraph}</p>
      ))}
    </div>
  );
}

export function Facts({ facts }: { facts: readonly (readonly [name: string, value: string | number])[] }) {
  return (
    <dl class="facts">
      {facts.map(([name, value]) => (
        <div key={name}>
          <dt class="caption">{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Part({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="part" aria-label={title}>
      <h3 class="caption">{title}</h3>
      {children}
    </section>
  );
}

/** How sound a crew or a machine is. */
export function Soundness({ label, percent }: { label: string; percent: number }) {
  return (
    <span class="soundness">
      <meter aria-label={label} max={100} low={35} high={70} optimum={100} value={percent} />
      {percent}%
    </span>
  );
}

export type Standing = "open" | "met" | "failed";

const SIGNS = { met: ["✓", "Met"], failed: ["✕", "Failed"] } as const;

export function ObjectiveLine(props: {
  /** Without one, an open objective has an empty ring. */
  number?: number;
  standing: Standing;
  required: boolean;
  text: string;
  note?: string;
}) {
  const [sign, meaning] = props.standing === "open" ? [props.number, "Open"] : SIGNS[props.standing];
  return (
    <span class={`objective ${props.standing}`}>
      <span class="objective-sign" role="img" aria-label={meaning}>
        {sign}
      </span>
      <span>
        {props.text} {!props.required && <span class="muted">(optional)</span>}
        {props.note && <span class="muted objective-note">{props.note}</span>}
      </span>
    </span>
  );
}
