// Makes a room. Its settings are kept until the launch, since a reload before then closes the room.
import { create, fromJsonString, toJsonString } from "@bufbuild/protobuf";

import { type MatchSettings, MatchSettingsSchema } from "../generated/protocol/v1/match_pb";
import { randomHex } from "../net/identity";
import { tabShelf } from "../net/storage";
import { hashOf } from "./routes";

export interface MatchPlan {
  readonly map: string;
  readonly rules?: string;
  readonly seats: readonly { readonly player: string; readonly team?: number; readonly start?: number }[];
  readonly enforceFog: boolean;
  readonly watcherDelayS?: number;
}

export function startMatch({ map, rules, seats, enforceFog, watcherDelayS }: MatchPlan): void {
  const settings = create(MatchSettingsSchema, {
    map,
    rules,
    enforceFog,
    watcherDelayS,
    seed: BigInt(`0x${randomHex(6)}`),
    seats: seats.map(({ player, team, start }) => ({ player, team, start })),
  });
  const room = `game-${randomHex(3)}`;
  tabShelf.write(`create.${room}`, toJsonString(MatchSettingsSchema, settings));
  location.hash = hashOf({ screen: "play", room, options: {} });
}

export function settingsToCreate(room: string): MatchSettings | undefined {
  const kept = tabShelf.read(`create.${room}`);
  return kept ? fromJsonString(MatchSettingsSchema, kept, { ignoreUnknownFields: true }) : undefined;
}

export function noteLaunched(room: string): void {
  tabShelf.remove(`create.${room}`);
}
