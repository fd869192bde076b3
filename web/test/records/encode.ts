// Writes records, for tests and the benchmark. A row is its id and then its columns.
import { create, type MessageInitShape, toBinary } from "@bufbuild/protobuf";

import {
  type EventKind,
  LegendSchema,
  RecordsSchema,
} from "../../src/generated/games/frontline/v1/records_pb";

export type Row = readonly [id: number, ...columns: number[]];
export type EventRow = readonly [kind: EventKind, ...columns: number[]];

function difference(before: readonly number[], after: readonly number[], differences: number[]): number {
  let mask = 0;
  for (let column = 0; column < Math.max(before.length, after.length) - 1; column++) {
    const change = ((after[column + 1] ?? 0) - (before[column + 1] ?? 0)) | 0;
    if (change === 0) continue;
    mask |= 1 << column;
    differences.push(change);
  }
  return mask >>> 0;
}

/** Both are in order of id. */
export function changes(before: readonly Row[], after: readonly Row[]) {
  const table: Record<"removed" | "added" | "changed" | "masks" | "differences", number[]> = {
    removed: [],
    added: [],
    changed: [],
    masks: [],
    differences: [],
  };
  const old = new Map(before.map((row) => [row[0], row]));
  const kept = new Set(after.map(([id]) => id));
  let [lastRemoved, lastAdded, lastChanged] = [-1, 0, -1];
  before.forEach(([id], at) => {
    if (kept.has(id)) return;
    table.removed.push(at - lastRemoved - 1);
    lastRemoved = at;
  });
  after.forEach((row, at) => {
    if (!old.has(row[0])) {
      table.added.push(row[0] - lastAdded);
      lastAdded = row[0];
    }
    const mask = difference(old.get(row[0]) ?? [], row, table.differences);
    if (mask === 0) return;
    table.changed.push(at - lastChanged - 1);
    table.masks.push(mask);
    lastChanged = at;
  });
  return table;
}

export function events(tick: number, rows: readonly EventRow[]) {
  const lastOfKind = new Map<EventKind, EventRow>();
  const differences: number[] = [];
  const masks = rows.map((row) => {
    const mask = difference(lastOfKind.get(row[0]) ?? [row[0], tick], row, differences);
    lastOfKind.set(row[0], row);
    return mask;
  });
  return { kinds: rows.map(([kind]) => kind), masks, differences };
}

export function legend(fields: MessageInitShape<typeof LegendSchema>): Uint8Array {
  return toBinary(LegendSchema, create(LegendSchema, fields));
}

export function records(fields: MessageInitShape<typeof RecordsSchema>): Uint8Array {
  return toBinary(RecordsSchema, create(RecordsSchema, fields));
}
