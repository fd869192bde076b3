// The HTTP routes of docs/web.md. Every address is relative, so the page works under any prefix.
import { fromBinary } from "@bufbuild/protobuf";

import { type Scenery, ScenerySchema } from "../generated/games/frontline/v1/scenery_pb";
import { type Segment, SegmentSchema } from "../generated/protocol/v1/page_pb";

export interface Site {
  readonly mode: "serve" | "join" | "replay";
  readonly release: string;
  readonly match_id: string | null;
}

export interface PackageListing {
  readonly id: string;
  readonly name: string;
  readonly version: string;
  readonly digest: string;
  readonly level: string;
}

export interface SeatListing {
  readonly player: string;
  readonly name: string | null;
  readonly team: number;
  readonly colour: number;
  /** Of a brain. */
  readonly package: PackageListing | null;
  readonly full_awareness: boolean;
  /** Why its brain was stopped. Known once the match is over. */
  readonly stopped: string | null;
}

export interface GameTerms {
  readonly tick_us: number;
}

export interface MatchListing {
  readonly match_id: string;
  readonly room: string | null;
  readonly state: "waiting" | "live" | "over";
  readonly game: string;
  /** Of a game other than Frontline, which has no records for the page to draw. */
  readonly terms: GameTerms | null;
  readonly mission: string | null;
  readonly has_career: boolean;
  readonly map: string;
  readonly seats: readonly SeatListing[];
  readonly open_seats: number | null;
  readonly watchers: number | null;
  readonly ticks: number | null;
  readonly delay_s: number | null;
  readonly started_at: string | null;
  readonly winner: number | null;
  readonly ending: string | null;
}

export interface SeatSample {
  readonly metal_income: number;
  readonly energy_income: number;
  readonly army_value: number;
  readonly units: number;
  readonly kills: number;
}

export interface Sample {
  readonly tick: number;
  /** A team's view has nothing of other teams' seats. */
  readonly seats: readonly (SeatSample | undefined)[];
}

export interface Fight {
  readonly tick: number;
  readonly x: number;
  readonly z: number;
  readonly losses: number;
}

export interface LogLine {
  readonly tick: number;
  readonly seat: number;
  readonly kind: "print" | "say" | "stop" | "limit";
  readonly text: string;
}

export interface BrainLog {
  readonly lines: readonly LogLine[];
  /** Lines that did not fit. */
  readonly dropped: number;
}

export interface Timeline {
  readonly samples: readonly Sample[];
  readonly fights: readonly Fight[];
}

/** Its message is for the user. The status is 0 if the server did not answer. */
export class ApiFailure extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }

  get mayPass(): boolean {
    return this.status === 0 || this.status === 429 || this.status >= 502;
  }
}

export function asFailure(error: unknown): ApiFailure {
  return error instanceof ApiFailure ? error : new ApiFailure(500, "The server's answer could not be read.");
}

async function get(route: string, signal?: AbortSignal): Promise<Uint8Array> {
  let response: Response;
  let body: Uint8Array;
  try {
    response = await fetch(`api/${route}`, { signal });
    body = new Uint8Array(await response.arrayBuffer());
  } catch {
    throw new ApiFailure(0, "The server does not answer.");
  }
  if (response.ok) return body;
  // A proxy's own failures are not JSON.
  const isJson = response.headers.get("Content-Type")?.includes("json");
  const text = isJson ? parseJson<{ error?: string }>(body).error : undefined;
  throw new ApiFailure(response.status, text ?? `The server answered with status ${response.status}.`);
}

const parseJson = <T>(body: Uint8Array) => JSON.parse(new TextDecoder().decode(body)) as T;
const getJson = async <T>(route: string, signal?: AbortSignal) => parseJson<T>(await get(route, signal));
const ofMatch = (id: string) => `matches/${encodeURIComponent(id)}`;

export const fetchSite = () => getJson<Site>("site");
export const fetchRooms = async () => (await getJson<{ rooms: MatchListing[] }>("rooms")).rooms;
export const fetchReplays = async () => (await getJson<{ replays: MatchListing[] }>("replays")).replays;
export const fetchMatch = (id: string) => getJson<MatchListing>(ofMatch(id));
export const replayAddress = (id: string) => `api/${ofMatch(id)}/replay`;

export function fetchTimeline(id: string, signal: AbortSignal): Promise<Timeline> {
  return getJson(`${ofMatch(id)}/timeline`, signal);
}

export function fetchLog(id: string, signal: AbortSignal): Promise<BrainLog> {
  return getJson(`${ofMatch(id)}/log`, signal);
}

export async function fetchScenery(id: string, signal: AbortSignal): Promise<Scenery> {
  return fromBinary(ScenerySchema, await get(`${ofMatch(id)}/scenery`, signal));
}

export const fetchBriefing = (id: string, signal: AbortSignal) => get(`${ofMatch(id)}/briefing`, signal);

/** It has every start of the map. */
export async function fetchMapScenery(map: string): Promise<Scenery> {
  return fromBinary(ScenerySchema, await get(`maps/${encodeURIComponent(map)}/scenery`));
}

export async function fetchSegment(id: string, tick: number, team: number | undefined): Promise<Segment> {
  return fromBinary(SegmentSchema, await get(`${ofMatch(id)}/segment?tick=${tick}&view=${team ?? "all"}`));
}

const RETRY_MS = 1000;

/** Asks again for as long as the server is away or busy. */
export async function persistently<T>(ask: () => Promise<T>, signal: AbortSignal): Promise<T> {
  for (;;) {
    try {
      return await ask();
    } catch (error) {
      if (signal.aborted || !asFailure(error).mayPass) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
