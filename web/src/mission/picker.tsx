// A list of missions or campaigns, from which one is chosen.
import { asSentence } from "../app/wording";

interface Entry {
  readonly name: string;
  readonly title: string;
  readonly description: string;
  readonly players: number;
}

export function Picker(props: {
  label: string;
  entries: readonly Entry[];
  chosen: string | undefined;
  onChange: (name: string) => void;
}) {
  return (
    <div class="picker" role="radiogroup" aria-label={props.label}>
      {props.entries.map(({ name, title, description, players }) => (
        <label key={name}>
          <input
            type="radio"
            name={props.label}
            checked={name === props.chosen}
            onChange={() => props.onChange(name)}
          />
          <strong>{title || name}</strong>
          <span class="muted">{players > 1 ? `1–${players} players` : "1 player"}</span>
          <span class="muted picker-text">{asSentence(description)}</span>
        </label>
      ))}
    </div>
  );
}
