import { useEffect, useState } from "preact/hooks";

const SHOWN_MS = 2000;

/** By a selection, since `navigator.clipboard` is missing on plain http. */
function copy(text: string, beside: HTMLElement): boolean {
  const holder = document.createElement("textarea");
  holder.className = "visually-hidden";
  holder.readOnly = true;
  holder.value = text;
  // Outside an open dialog nothing can be selected.
  beside.after(holder);
  holder.select();
  const copied = document.execCommand("copy");
  holder.remove();
  beside.focus();
  return copied;
}

export function CopyButton({
  text,
  what = "link",
  primary,
}: {
  text: string;
  what?: string;
  primary?: boolean;
}) {
  const [outcome, setOutcome] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => setOutcome(undefined), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [outcome]);
  return (
    <button
      type="button"
      class={primary ? "button copy primary" : "button copy"}
      aria-live="polite"
      onClick={({ currentTarget }) => setOutcome(copy(text, currentTarget) ? "Copied" : "Not copied")}
    >
      {outcome ?? `Copy ${what}`}
    </button>
  );
}

export function LinkField({ address, label }: { address: string; label: string }) {
  return (
    <div class="link-field">
      <input
        class="field"
        readOnly
        aria-label={label}
        value={address}
        onFocus={({ currentTarget }) => currentTarget.select()}
      />
      <CopyButton text={address} primary />
    </div>
  );
}

/** A key's fingerprint, to be passed on. */
export function KeyField({ fingerprint }: { fingerprint: string }) {
  return (
    <div class="link-field">
      <code class="fingerprint">{fingerprint}</code>
      <CopyButton text={fingerprint} what="key" />
    </div>
  );
}
