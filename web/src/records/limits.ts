// What a follower accepts, as in docs/records.md.

/** Records that are malformed or break a limit. */
export class RecordsRefused extends Error {}

export const MAX_RECORDS_BYTES = 32 << 20;
export const MAX_LEGEND_BYTES = 2 << 20;
export const MAX_SEATS = 255;
export const MAX_TYPES = 65_536;
export const MAX_TEXT_BYTES = 128;
export const MAX_ROWS = 262_144;
export const MAX_ROUNDS = 786_432;
export const MAX_EVENTS = 524_288;
export const MAX_EVENT_KIND = 255;
export const MAX_COORDINATE = 512_000;

/** The records' lengths are in these parts of a world unit. */
export const STEPS_PER_UNIT = 16;
/** A round's velocity is in finer parts. */
export const ROUND_VELOCITY_STEPS = 256;
