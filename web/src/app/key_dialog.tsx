// What a browser's key is, and how to keep it or take it to another browser.
import { useState } from "preact/hooks";

import { adoptSecret, ownSecret } from "../net/identity";
import { keyFileOf, MAX_KEY_FILE_BYTES, secretIn } from "../net/key_file";
import { browserShelf } from "../net/storage";
import { KeyField } from "./copy_button";
import { OpenFileButton, saveFile } from "./files";
import { Dialog, Trouble } from "./widgets";

const SAVED = "key-saved";

function saveKey(): void {
  saveFile("muster-key.txt", keyFileOf(ownSecret()));
  browserShelf.write(SAVED, "1");
}

function switchToKey(secret: string): void {
  adoptSecret(secret);
  browserShelf.write(SAVED, "1");
  location.reload();
}

export function KeyDialog({ fingerprint, onClose }: { fingerprint: string; onClose: () => void }) {
  const [offered, setOffered] = useState<string>();
  const [trouble, setTrouble] = useState<string>();
  const offer = (file: Uint8Array) => {
    const secret = secretIn(file);
    const isNew = secret !== undefined && secret !== ownSecret();
    setOffered(isNew ? secret : undefined);
    if (isNew) setTrouble(undefined);
    else setTrouble(secret ? "This browser has that key already." : "That file holds no key of this page.");
  };
  return (
    <Dialog title="Your key" onClose={onClose}>
      <div class="form">
        <p>
          There are no accounts here. Your careers, seats and rating belong to a key that only this browser
          holds. Clearing its data loses the key, and another browser or a private window is another player.
        </p>
        <div class="actions">
          <button class="button primary" onClick={saveKey}>
            Save my key
          </button>
          <OpenFileButton
            label="Use a saved key"
            maxBytes={MAX_KEY_FILE_BYTES}
            onRead={offer}
            onFailure={setTrouble}
          />
        </div>
        <Trouble text={trouble} />
        {offered && (
          <div class="banner wrapping" role="alert">
            <p>This replaces the browser's present key. If that has careers, save it first.</p>
            <button class="button" onClick={() => switchToKey(offered)}>
              Replace the key
            </button>
          </div>
        )}
        <p class="muted">
          The saved file is a secret. This fingerprint is not: give it to a referee who is to reserve a seat
          for you, or to the operator.
        </p>
        <KeyField fingerprint={fingerprint} />
      </div>
    </Dialog>
  );
}

/** Until the key has been saved once. */
export function KeyReminder() {
  const [saved, setSaved] = useState(browserShelf.read(SAVED) === "1");
  if (saved) return null;
  const save = () => {
    saveKey();
    setSaved(true);
  };
  return (
    <div class="banner wrapping">
      <p>
        Your careers belong to a key that only this browser holds. Save it, so that you can go on in another
        browser, or after this one's data is cleared.
      </p>
      <button class="button" onClick={save}>
        Save my key
      </button>
    </div>
  );
}
