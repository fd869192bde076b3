// A table's cells, and how the records change them.
import type { Table as Changes } from "../generated/games/frontline/v1/records_pb";
import type { Legend } from "./legend";
import { MAX_COORDINATE, RecordsRefused } from "./limits";

/** Which columns hold what, for checking, and how a row reads. Columns count from 0 and leave out the id. */
export interface Layout<Row> {
  readonly name: string;
  readonly width: number;
  readonly maxRows: number;
  readonly coordinates?: readonly number[];
  readonly unitType?: number;
  readonly weapon?: number;
  readonly seat?: number;
  /** `at` is where the row's column 0 lies in `cells`. */
  read(id: number, cells: Int32Array, at: number): Row;
}

/** The differences of an update, taken in turn. */
export class Differences {
  private next = 0;

  constructor(private readonly values: readonly number[]) {}

  /** Adds one to each column in the mask, and passes over the columns beyond `width`. */
  addTo(cells: Int32Array, at: number, width: number, mask: number): void {
    for (let bits = mask | 0; bits !== 0; bits &= bits - 1) {
      const column = 31 - Math.clz32(bits & -bits);
      const difference = this.values[this.next++];
      if (difference === undefined) throw new RecordsRefused("the records have too few differences");
      if (column < width) cells[at + column]! += difference;
    }
  }

  finish(): void {
    if (this.next < this.values.length) throw new RecordsRefused("the records have too many differences");
  }
}

/** It never changes once it is in a view, so views share the tables that an update leaves alone. */
export class Table<Row> {
  readonly stride: number;
  private cachedRows: readonly Row[] | undefined;

  /** `cells` has each row's id and then its columns, in order of id. */
  constructor(
    readonly layout: Layout<Row>,
    readonly cells = new Int32Array(0),
  ) {
    this.stride = layout.width + 1;
  }

  get size(): number {
    return this.cells.length / this.stride;
  }

  get rows(): readonly Row[] {
    if (this.cachedRows) return this.cachedRows;
    const rows: Row[] = [];
    for (let at = 0; at < this.cells.length; at += this.stride) {
      rows.push(this.layout.read(this.cells[at]! >>> 0, this.cells, at + 1));
    }
    return (this.cachedRows = rows);
  }

  idAt(row: number): number {
    return this.cells[row * this.stride]! >>> 0;
  }

  find(id: number): Row | undefined {
    let low = 0;
    let high = this.size;
    while (low < high) {
      const middle = (low + high) >>> 1;
      const found = this.idAt(middle);
      if (found === id)
        return this.cachedRows?.[middle] ?? this.layout.read(id, this.cells, middle * this.stride + 1);
      if (found < id) low = middle + 1;
      else high = middle;
    }
    return undefined;
  }

  changed(changes: Changes | undefined): Table<Row> {
    if (!changes) return this;
    const { width } = this.layout;
    const cells = this.reshaped(changes.removed, changes.added);
    if (changes.masks.length !== changes.changed.length) this.refuse("a mask too many or too few");
    const differences = new Differences(changes.differences);
    let row = -1;
    changes.changed.forEach((passed, index) => {
      row += passed + 1;
      if (row * this.stride >= cells.length) this.refuse("a change to a row that is not there");
      differences.addTo(cells, row * this.stride + 1, width, changes.masks[index]!);
    });
    differences.finish();
    return new Table(this.layout, cells);
  }

  check(legend: Legend): void {
    const { coordinates = [], unitType, weapon, seat, maxRows } = this.layout;
    if (this.size > maxRows) this.refuse("too many rows");
    for (const column of coordinates) this.checkColumn(column, -MAX_COORDINATE, MAX_COORDINATE);
    if (unitType !== undefined) this.checkColumn(unitType, 0, legend.unitTypes.length - 1);
    if (weapon !== undefined) this.checkColumn(weapon, 0, legend.weapons.length - 1);
    if (seat !== undefined) this.checkColumn(seat, 0, legend.seats.length);
  }

  private checkColumn(column: number, least: number, most: number): void {
    for (let at = column + 1; at < this.cells.length; at += this.stride) {
      const cell = this.cells[at]!;
      if (cell < least || cell > most) this.refuse(`${cell} in column ${column}`);
    }
  }

  /** A copy of the cells without the removed rows, and with the added ones in their places. */
  private reshaped(removed: readonly number[], added: readonly number[]): Int32Array<ArrayBuffer> {
    if (removed.length === 0 && added.length === 0) return this.cells.slice();
    const { size, stride } = this;
    const gone = new Uint8Array(size);
    let row = -1;
    for (const passed of removed) {
      row += passed + 1;
      if (row >= size) this.refuse("a removal of a row that is not there");
      gone[row] = 1;
    }
    const newSize = size - removed.length + added.length;
    if (newSize > this.layout.maxRows) this.refuse("too many rows");

    const cells = new Int32Array(newSize * stride);
    let from = 0;
    let to = 0;
    const keepBelow = (id: number) => {
      for (; from < size && (gone[from] || this.idAt(from) < id); from++) {
        if (gone[from]) continue;
        for (let cell = 0; cell < stride; cell++) cells[to++] = this.cells[from * stride + cell]!;
      }
    };
    let id = 0;
    for (const step of added) {
      id += step;
      keepBelow(id);
      const taken = from < size && this.idAt(from) === id;
      if (step === 0 || id > 0xffff_ffff || taken) this.refuse(`a new row with the id ${id}`);
      cells[to] = id;
      to += stride;
    }
    keepBelow(Infinity);
    return cells;
  }

  private refuse(what: string): never {
    throw new RecordsRefused(`the records' ${this.layout.name} have ${what}`);
  }
}
