// Small parts that several screens use.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { ownName, setOwnName } from "../net/identity";
import { type Livery, seatColour, teamSymbol } from "../render";

const ICONS = {
  logo: "M12 2 22 10v5L12 7 2 15v-5zM12 11l7 5.6V22l-7-5.6L5 22v-5.4z",
  play: "M7 4l13 8-13 8z",
  pause: "M6 4h4v16H6zM14 4h4v16h-4z",
  back: "M12 5v14L3 12zM21 5v14l-9-7z",
  forward: "M12 5v14l9-7zM3 5v14l9-7z",
  lock: "M7 10V7a5 5 0 0 1 10 0v3h2v12H5V10zm2 0h6V7a3 3 0 0 0-6 0z",
  more: "M3 10h4v4H3zM10 10h4v4h-4zM17 10h4v4h-4z",
  close: "M6.4 5 12 10.6 17.6 5 19 6.4 13.4 12 19 17.6 17.6 19 12 13.4 6.4 19 5 17.6 10.6 12 5 6.4z",
};

export function Icon({ name }: { name: keyof typeof ICONS }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

/** A seat's colour in its team's shape, as its units wear them. */
export function SeatBadge({ colour, team }: Livery) {
  return (
    <span class="seat-badge" style={{ color: seatColour(colour) }} role="img" aria-label={`team ${team}`}>
      {teamSymbol(team)}
    </span>
  );
}

export function HomeButton({ primary }: { primary?: boolean }) {
  return (
    <a class={primary ? "button primary" : "button"} href="#/">
      Home
    </a>
  );
}

/** Why a form's last request failed. Nothing without a text. */
export function Trouble({ text }: { text: string | undefined }) {
  return text ? (
    <p class="trouble" role="alert">
      {text}
    </p>
  ) : null;
}

export function Checkbox(props: {
  label: string;
  checked: boolean;
  disabled?: boolean;
  onChange: (checked: boolean) => void;
}) {
  return (
    <label class="checkbox">
      <input
        type="checkbox"
        checked={props.checked}
        disabled={props.disabled}
        onChange={({ currentTarget }) => props.onChange(currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}

export type Option<Value> = readonly [value: Value, text: string];

/** A drop-down list. Its label is for screen readers; `Row` shows one. */
export function Choice<Value extends string | number>(props: {
  label: string;
  value: Value;
  options: readonly Option<Value>[];
  disabled?: boolean;
  onChange: (value: Value) => void;
}) {
  const { value } = props;
  const listed = props.options.some(([offered]) => offered === value);
  const options = listed ? props.options : [...props.options, [value, String(value)] as const];
  return (
    <select
      class="field"
      aria-label={props.label}
      value={value}
      disabled={props.disabled}
      onChange={({ currentTarget }) => props.onChange(options[currentTarget.selectedIndex]![0])}
    >
      {options.map(([offered, text]) => (
        <option key={offered} value={offered}>
          {text}
        </option>
      ))}
    </select>
  );
}

export function Row({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <div class="form-row">
      <span aria-hidden="true">{label}</span>
      {children}
    </div>
  );
}

/** One line of text, and the button that sends it. */
export function Prompt(props: {
  label: string;
  action: string;
  secret?: boolean;
  onSubmit: (text: string) => void;
}) {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => input.current?.focus(), []);
  const submit = (event: Event) => {
    event.preventDefault();
    props.onSubmit(input.current?.value ?? "");
  };
  return (
    <form class="link-field" onSubmit={submit}>
      <input
        ref={input}
        class="field"
        type={props.secret ? "password" : "text"}
        aria-label={props.label}
        placeholder={props.label}
        autocomplete="off"
        required
      />
      <button class="button primary">{props.action}</button>
    </form>
  );
}

export function NameField() {
  const [name, setName] = useState(ownName);
  return (
    <label class="name-field">
      <span class="caption">Your name</span>
      <input
        class="field"
        maxLength={32}
        autocomplete="nickname"
        value={name}
        onInput={({ currentTarget }) => {
          setName(currentTarget.value);
          setOwnName(currentTarget.value);
        }}
        onBlur={() => setName(ownName())}
      />
    </label>
  );
}

/** A modal dialog, open for as long as it is mounted. */
export function Dialog(props: {
  title: string;
  onClose: () => void;
  wide?: boolean;
  children: ComponentChildren;
}) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      class={props.wide ? "dialog wide" : "dialog"}
      aria-label={props.title}
      onClose={props.onClose}
      // The match's keys are not for a dialog.
      onKeyDown={(event) => event.stopPropagation()}
      onClick={({ target, currentTarget }) => target === currentTarget && currentTarget.close()}
    >
      <div class="dialog-body">
        <header>
          <h2>{props.title}</h2>
          <button
            type="button"
            class="button square"
            aria-label="Close"
            onClick={() => dialog.current?.close()}
          >
            <Icon name="close" />
          </button>
        </header>
        {props.children}
      </div>
    </dialog>
  );
}

/** A card in the middle of whatever holds it, for a state that the user must know of. */
export function Notice(props: { title: string; busy?: boolean; children?: ComponentChildren }) {
  return (
    <div class="veil">
      <section class="notice panel" role={props.busy ? "status" : "alert"}>
        {props.busy && <span class="spinner" />}
        <h2>{props.title}</h2>
        {props.children}
      </section>
    </div>
  );
}
