// Makes a room. What it is to be is kept until the server has it, which may take a reload or a password.
import { create, fromJsonString, type MessageInitShape, toJsonString } from "@bufbuild/protobuf";

import type { CareerSummary } from "../generated/protocol/v1/career_pb";
import { type Join, JoinSchema } from "../generated/protocol/v1/control_pb";
import { RoomOptions_Start } from "../generated/protocol/v1/lobby_pb";
import { keepRoomPassword, randomHex } from "../net/identity";
import { tabShelf } from "../net/storage";
import { hashOf } from "./routes";

export const madeUpRoomName = () => `game-${randomHex(3)}`;

function enterNewRoom(room: string, plan: MessageInitShape<typeof JoinSchema>): void {
  tabShelf.write(`create.${room}`, toJsonString(JoinSchema, create(JoinSchema, plan)));
  location.hash = hashOf({ screen: "play", room, options: {} });
}

const WHEN_READY = { start: RoomOptions_Start.WHEN_READY };
const ID_DIGITS_IN_NAME = 8;

const randomSeed = () => BigInt(`0x${randomHex(6)}`);

const settingsOf = (map: string, opponent: string) => ({
  map,
  seed: randomSeed(),
  seats: [{ player: "human" }, { player: opponent }],
});

/** It begins at once. */
export function playComputer(map: string, computer: string): void {
  enterNewRoom(madeUpRoomName(), { create: settingsOf(map, computer) });
}

export function openRoom(room: string, map: string, password: string): void {
  keepRoomPassword(room, password);
  enterNewRoom(room, { create: settingsOf(map, "human"), options: WHEN_READY });
}

/** It has a seat for all who could play. Those that stay open are dropped at the start. */
export function openMission(mission: string, players: number): void {
  const seats = Array.from({ length: players }, () => ({ player: "human" }));
  enterNewRoom(madeUpRoomName(), { create: { mission, seed: randomSeed(), seats }, options: WHEN_READY });
}

/** Friends who do this at the same moment make up the same name, and so meet. */
export function enterCareerRoom({ id, room }: CareerSummary): void {
  const name = room || `career-${id.slice(0, ID_DIGITS_IN_NAME)}`;
  enterNewRoom(name, { create: { career: id }, createIfMissing: true, options: WHEN_READY });
}

export function planOf(room: string): Join | undefined {
  const kept = tabShelf.read(`create.${room}`);
  return kept ? fromJsonString(JoinSchema, kept, { ignoreUnknownFields: true }) : undefined;
}

export function forgetPlan(room: string): void {
  tabShelf.remove(`create.${room}`);
}
