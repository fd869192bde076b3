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

export function CopyButton({ address, primary }: { address: string; primary?: boolean }) {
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
      onClick={({ currentTarget }) => setOutcome(copy(address, currentTarget) ? "Copied" : "Not copied")}
    >
      {outcome ?? "Copy link"}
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
      <CopyButton address={address} primary />
    </div>
  );
}
