// A career as the page knows it, and the way to change it, in a room or outside one.
import { create, type MessageInitShape, toBinary } from "@bufbuild/protobuf";

import {
  type CareerDetails,
  CareerDetailsSchema,
  HangarCommandSchema,
} from "../generated/games/frontline/v1/campaign_pb";
import {
  type Career,
  type CareerAnswer,
  CareerProgress_Fate,
  type CareerRequestSchema,
  type CareerSummary,
} from "../generated/protocol/v1/career_pb";
import { decoderOf } from "../net/decoded";
import type { Room } from "../net/room";

export type CareerRequest = NonNullable<MessageInitShape<typeof CareerRequestSchema>["body"]>;
export type HangarCommand = MessageInitShape<typeof HangarCommandSchema>;
/** Gives undefined after a refusal, which it shows by itself. */
export type AskCareer = (request: CareerRequest) => Promise<CareerAnswer | undefined>;

export interface Desk {
  readonly summary: CareerSummary;
  readonly details: CareerDetails;
  /** The user's. A watcher has none. */
  readonly place: number | undefined;
  readonly ask: AskCareer;
}

const readDetails = decoderOf(CareerDetailsSchema);

export const careerRequest = (body: CareerRequest) => ({ case: "career", value: { body } }) as const;
export const isOngoing = ({ progress }: CareerSummary) => progress?.fate === CareerProgress_Fate.ONGOING;
export const nameOfPlayer = ({ name }: { name: string }) => name || "Invited player";

export function deskOf(
  career: Career | undefined,
  key: string | undefined,
  ask: AskCareer,
): Desk | undefined {
  const details = readDetails(career?.details);
  if (!career?.summary || !details) return undefined;
  const place = career.summary.players.findIndex((player) => player.key === key);
  return { summary: career.summary, details, place: key && place >= 0 ? place : undefined, ask };
}

export function deskIn(room: Room): Desk | undefined {
  return deskOf(
    room.state.career,
    room.you?.key,
    async (request) => (await room.answerTo(careerRequest(request))).career,
  );
}

/** Once the career has taken the result of the room's match. */
export function deskAfter(room: Room): Desk | undefined {
  return room.state.career?.summary?.lastMatchId === room.state.matchId ? deskIn(room) : undefined;
}

/** Gives the commands in turn, up to the first that is refused. */
export async function command({ summary, ask }: Desk, ...commands: HangarCommand[]): Promise<void> {
  for (const next of commands) {
    const value = {
      id: summary.id,
      command: toBinary(HangarCommandSchema, create(HangarCommandSchema, next)),
    };
    if (!(await ask({ case: "change", value }))) return;
  }
}
