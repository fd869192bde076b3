// Hands the user a file, and takes one from them.
import { useRef } from "preact/hooks";

const KEPT_MS = 60_000;
const MAX_NAME_LETTERS = 60;

/** Somebody's text as a file's name, on any system. */
export function fileNameOf(text: string, ending: string): string {
  const letters = [...text.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "")];
  return `${letters.slice(0, MAX_NAME_LETTERS).join("") || "muster"}.${ending}`;
}

export function saveFile(name: string, content: Uint8Array | string): void {
  const address = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), KEPT_MS);
}

interface Props {
  readonly label: string;
  readonly maxBytes: number;
  readonly onRead: (content: Uint8Array) => void;
  readonly onFailure: (why: string) => void;
}

export function OpenFileButton({ label, maxBytes, onRead, onFailure }: Props) {
  const input = useRef<HTMLInputElement>(null);
  const read = (file: File) => {
    if (file.size > maxBytes) return onFailure(`${file.name} is too large to be the right file.`);
    file.arrayBuffer().then(
      (content) => onRead(new Uint8Array(content)),
      () => onFailure(`${file.name} could not be read.`),
    );
  };
  return (
    <>
      <button type="button" class="button" onClick={() => input.current?.click()}>
        {label}
      </button>
      <input
        ref={input}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) read(file);
          // So that the same file can be chosen again.
          currentTarget.value = "";
        }}
      />
    </>
  );
}
