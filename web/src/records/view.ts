// A follower's view of a match: docs/records.md is its specification.
import { fromBinary } from "@bufbuild/protobuf";

import { type Records, RecordsSchema } from "../generated/games/frontline/v1/records_pb";
import { followRounds, readEvents } from "./events";
import * as layouts from "./layouts";
import { EMPTY_LEGEND, type Legend, readLegend } from "./legend";
import { MAX_RECORDS_BYTES, RecordsRefused } from "./limits";
import type * as rows from "./rows";
import { Table } from "./table";

// In the order of the checksum.
const SUMMED_TABLES = {
  match: new Table(layouts.match),
  seats: new Table(layouts.seats),
  offers: new Table(layouts.offers),
  units: new Table(layouts.units),
  duties: new Table(layouts.duties),
  plans: new Table(layouts.plans),
  contacts: new Table(layouts.contacts),
  wrecks: new Table(layouts.wrecks),
  rounds: new Table(layouts.rounds),
  decoys: new Table(layouts.decoys),
  fog: new Table(layouts.fog),
};
const EMPTY_TABLES = {
  ...SUMMED_TABLES,
  tasks: new Table(layouts.tasks),
  sectors: new Table(layouts.sectors),
  mission: new Table(layouts.mission),
  objectives: new Table(layouts.objectives),
  subjects: new Table(layouts.subjects),
  members: new Table(layouts.members),
  radio: new Table(layouts.radio),
};
type Tables = Readonly<typeof EMPTY_TABLES>;
const TABLE_NAMES = Object.keys(EMPTY_TABLES) as (keyof Tables)[];
const SUMMED_NAMES = Object.keys(SUMMED_TABLES) as (keyof Tables)[];

interface State {
  readonly legend: Legend;
  readonly tick: number;
  readonly eventsAfter: number;
  readonly events: readonly rows.GameEvent[];
  readonly tables: Tables;
}

const EMPTY: State = { legend: EMPTY_LEGEND, tick: 0, eventsAfter: 0, events: [], tables: EMPTY_TABLES };

function parse(bytes: Uint8Array): Records {
  if (bytes.length > MAX_RECORDS_BYTES) throw new RecordsRefused("the records are too long");
  return fromBinary(RecordsSchema, bytes, { readUnknownFields: false });
}

function coasted(units: Table<rows.Unit>, ticks: number): Table<rows.Unit> {
  const cells = units.cells.slice();
  for (let at = 1; at < cells.length; at += units.stride) {
    cells[at]! += Math.imul(cells[at + 2]!, ticks);
    cells[at + 1]! += Math.imul(cells[at + 3]!, ticks);
  }
  return new Table(units.layout, cells);
}

function changed(tables: Tables, records: Records, legend: Legend, checked: Tables): Tables {
  const entries = TABLE_NAMES.map((name) => {
    const table = tables[name].changed(records[name]);
    if (table !== checked[name]) table.check(legend);
    return [name, table];
  });
  const result = Object.fromEntries(entries) as Tables;
  if (result.seats.rows.some((row) => row.seat >= legend.seats.length)) {
    throw new RecordsRefused("the records have a seat that is not in the legend");
  }
  return result;
}

/** Rows are read when first asked for and never change, so an unchanged table gives the same array again. */
export class View {
  private state = EMPTY;

  /** Takes a keyframe's records. If it throws `RecordsRefused`, the view holds nothing. */
  load(keyframe: Uint8Array): void {
    this.become(() => {
      const records = parse(keyframe);
      const legend = readLegend(records.legend);
      const tables = changed(EMPTY_TABLES, records, legend, EMPTY_TABLES);
      return { legend, tick: records.tick, eventsAfter: records.tick, events: [], tables };
    });
  }

  /** Takes an update's records. If it throws `RecordsRefused`, the view holds nothing. */
  apply(update: Uint8Array): void {
    this.become(() => {
      if (!this.loaded) throw new RecordsRefused("an update came before a keyframe");
      const { legend, tick, tables } = this.state;
      const records = parse(update);
      if (records.tick < tick) throw new RecordsRefused("an update goes back in time");
      const events = readEvents(records.events, tick, records.tick, legend);
      const units = coasted(tables.units, records.tick - tick);
      const expected = { ...tables, units, rounds: followRounds(tables.rounds, events) };
      const next = changed(expected, records, legend, tables);
      return { legend, tick: records.tick, eventsAfter: tick, events, tables: next };
    });
  }

  checksum(): bigint {
    let low = 1;
    let high = 1;
    const add = (words: ArrayLike<number>) => {
      let l = low;
      let h = high;
      for (let at = 0; at < words.length; at++) {
        l = Math.imul(l ^ words[at]!, 0x9e3779b1);
        l ^= l >>> 15;
        h = Math.imul(h ^ l, 0x85ebca6b);
        h ^= h >>> 13;
      }
      low = l;
      high = h;
    };
    add(Int32Array.of(this.tick));
    for (const name of SUMMED_NAMES) {
      const table = this.state.tables[name];
      add(Int32Array.of(table.size));
      add(table.cells);
    }
    return (BigInt(high >>> 0) << 32n) | BigInt(low >>> 0);
  }

  /** It copies nothing, since tables are shared until they change. */
  clone(): View {
    const copy = new View();
    copy.state = this.state;
    return copy;
  }

  get loaded(): boolean {
    return this.state !== EMPTY;
  }
  get tick(): number {
    return this.state.tick;
  }
  get legend(): Legend {
    return this.state.legend;
  }
  /** Those of the last update; none after a keyframe. */
  get events(): readonly rows.GameEvent[] {
    return this.state.events;
  }
  /** The tick before the last update; a keyframe's own. */
  get eventsAfter(): number {
    return this.state.eventsAfter;
  }
  get offers(): readonly rows.Offer[] {
    return this.state.tables.offers.rows;
  }
  get units(): readonly rows.Unit[] {
    return this.state.tables.units.rows;
  }
  /** For reading units into `UnitRow`s that are kept. */
  get unitTable(): Table<rows.Unit> {
    return this.state.tables.units;
  }
  get duties(): readonly rows.Duty[] {
    return this.state.tables.duties.rows;
  }
  get plans(): readonly rows.Plan[] {
    return this.state.tables.plans.rows;
  }
  get contacts(): readonly rows.Contact[] {
    return this.state.tables.contacts.rows;
  }
  get wrecks(): readonly rows.Wreck[] {
    return this.state.tables.wrecks.rows;
  }
  get rounds(): readonly rows.Round[] {
    return this.state.tables.rounds.rows;
  }
  get decoys(): readonly rows.Decoy[] {
    return this.state.tables.decoys.rows;
  }
  get fog(): readonly rows.FogStrip[] {
    return this.state.tables.fog.rows;
  }
  get tasks(): readonly rows.Task[] {
    return this.state.tables.tasks.rows;
  }
  get sectors(): readonly rows.Sector[] {
    return this.state.tables.sectors.rows;
  }
  /** This and the next four are only in a mission, and not in the view of one of its sides. */
  get mission(): rows.MissionRow | undefined {
    return this.state.tables.mission.rows[0];
  }
  get objectives(): readonly rows.Objective[] {
    return this.state.tables.objectives.rows;
  }
  get subjects(): readonly rows.Subject[] {
    return this.state.tables.subjects.rows;
  }
  get members(): readonly rows.RosterRow[] {
    return this.state.tables.members.rows;
  }
  get radio(): readonly rows.RadioRow[] {
    return this.state.tables.radio.rows;
  }

  seat(seat: number): rows.SeatRow | undefined {
    return this.state.tables.seats.find(seat + 1);
  }
  unit(id: number): rows.Unit | undefined {
    return this.state.tables.units.find(id);
  }
  duty(unit: number): rows.Duty | undefined {
    return this.state.tables.duties.find(unit);
  }
  task(unit: number): rows.Task | undefined {
    return this.state.tables.tasks.find(unit);
  }
  contact(id: number): rows.Contact | undefined {
    return this.state.tables.contacts.find(id);
  }
  wreck(id: number): rows.Wreck | undefined {
    return this.state.tables.wrecks.find(id);
  }
  /** What a unit has queued, the next first. */
  plansOf(unit: number): rows.Plan[] {
    return this.plans.filter((plan) => plan.unit === unit).sort((a, b) => a.rank - b.rank);
  }

  private become(next: () => State): void {
    try {
      this.state = next();
    } catch (error) {
      this.state = EMPTY;
      if (error instanceof RecordsRefused) throw error;
      throw new RecordsRefused("the records are malformed", { cause: error });
    }
  }
}
