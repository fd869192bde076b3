// Several sheets, of which one shows.
import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";

export interface Tab {
  readonly title: string;
  readonly sheet: ComponentChildren;
}

const STEPS: Partial<Record<string, number>> = { ArrowLeft: -1, ArrowRight: 1 };

/** What is no tab is left out. The first shows at first. */
export function Tabs(props: { label: string; tabs: readonly (Tab | false | undefined)[] }) {
  const id = useId();
  const [chosen, setChosen] = useState<string>();
  const tabs = props.tabs.flatMap((tab) => tab || []);
  const shown = Math.max(
    0,
    tabs.findIndex(({ title }) => title === chosen),
  );
  const step = (event: KeyboardEvent) => {
    const by = STEPS[event.key];
    if (by === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    const next = (shown + by + tabs.length) % tabs.length;
    setChosen(tabs[next]?.title);
    document.getElementById(`${id}-${next}`)?.focus();
  };
  return (
    <div class="tabs">
      <div role="tablist" aria-label={props.label} hidden={tabs.length < 2} onKeyDown={step}>
        {tabs.map(({ title }, at) => (
          <button
            key={title}
            id={`${id}-${at}`}
            role="tab"
            aria-selected={at === shown}
            tabIndex={at === shown ? 0 : -1}
            onClick={() => setChosen(title)}
          >
            {title}
          </button>
        ))}
      </div>
      <div key={tabs[shown]?.title} role="tabpanel" aria-labelledby={`${id}-${shown}`}>
        {tabs[shown]?.sheet}
      </div>
    </div>
  );
}
