// What the lobby's drop-down lists offer.
import type { Option } from "../app/widgets";
import { capitalised, withLevel } from "../app/wording";
import type { Catalog } from "../generated/protocol/v1/lobby_pb";
import { LEAST_SEATS } from "./settings";

export function mapOptions(catalog: Catalog | undefined): Option<string>[] {
  const playable = catalog?.maps.filter(({ seats }) => seats >= LEAST_SEATS) ?? [];
  return playable.map(({ name, seats }) => [name, `${capitalised(name)} (${seats} seats)`]);
}

export function missionOptions(catalog: Catalog | undefined): Option<string>[] {
  const missions = catalog?.missions.map(({ name, title }): Option<string> => [name, title || name]) ?? [];
  return [["", "None: a skirmish"], ...missions];
}

export function rulesOptions(catalog: Catalog | undefined): Option<string>[] {
  return catalog?.rules.map(({ name }) => [name, capitalised(name)]) ?? [];
}

export function computerOptions(catalog: Catalog | undefined): Option<string>[] {
  return (catalog?.computers ?? []).map(({ player, name, level, fullAwareness }) => [
    player,
    withLevel(name, level) + (fullAwareness ? ", sees all" : ""),
  ]);
}

export function numbered(count: number, textOf: (number: number) => string): Option<number>[] {
  return Array.from({ length: count }, (_, number) => [number, textOf(number)]);
}

/** The usual amounts, and the room's own among them. */
export function amounts(
  usual: readonly number[],
  current: number,
  textOf: (amount: number) => string,
): Option<number>[] {
  return [...new Set([...usual, current])].sort((a, b) => a - b).map((amount) => [amount, textOf(amount)]);
}
