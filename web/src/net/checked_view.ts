// Views whose checksums have been compared with the server's.
import type { Keyframe, Presence, Snapshot, Update } from "../generated/protocol/v1/match_pb";
import { RecordsRefused, View } from "../records";

/** A match at one tick. It never changes. */
export interface Moment {
  readonly view: View;
  readonly checksum: bigint;
  readonly presence: readonly Presence[];
}

export class Checker {
  matched = 0;
  failed = 0;
  /** The page's own, at the last failure; 0 if it could not read the records. */
  wrongChecksum = 0n;

  begin({ keyframe, presence }: Snapshot): Moment | undefined {
    const view = new View();
    return this.check(view, () => view.load(keyframe?.view ?? new Uint8Array()), keyframe, presence);
  }

  follow(before: Moment, update: Update): Moment | undefined {
    const view = before.view.clone();
    const presence = [...before.presence];
    for (const change of update.presenceChanges) {
      if (change.seat < presence.length) presence[change.seat] = change.presence;
    }
    return this.check(view, () => view.apply(update.records), update, presence);
  }

  private check(
    view: View,
    change: () => void,
    expected: Keyframe | Update | undefined,
    presence: readonly Presence[],
  ): Moment | undefined {
    let checksum = 0n;
    try {
      change();
      checksum = view.checksum();
    } catch (error) {
      if (!(error instanceof RecordsRefused)) throw error;
    }
    if (view.loaded && checksum === expected?.checksum) {
      this.matched++;
      return { view, checksum, presence };
    }
    this.failed++;
    this.wrongChecksum = checksum;
    return undefined;
  }
}
