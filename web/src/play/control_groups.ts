// Numbered groups of units. They are kept in the browser rather than as the game's squads, which have no
// number to spare for "none", allow a unit only one, and change a round trip late.

export interface Shelf {
  read(key: string): string | undefined;
  write(key: string, value: string): void;
}

/** In the order of the keyboard. */
export const GROUP_NUMBERS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 0];

const KEY = "groups";

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

function parse(text = "[]"): unknown[] {
  try {
    return listOf(JSON.parse(text));
  } catch {
    return [];
  }
}

export class ControlGroups {
  private readonly groups: (readonly number[])[];

  /** Only the groups of one `owner`, a seat in a match, are kept at a time. */
  constructor(
    private readonly shelf: Shelf,
    private readonly owner: string,
  ) {
    const [keptFor, kept] = parse(shelf.read(KEY));
    const groups = keptFor === owner ? listOf(kept) : [];
    this.groups = GROUP_NUMBERS.map((_, group) =>
      listOf(groups[group]).filter((id) => typeof id === "number"),
    );
  }

  members(group: number): readonly number[] {
    return this.groups[group] ?? [];
  }

  assign(group: number, ids: readonly number[]): void {
    this.groups[group] = ids;
    this.shelf.write(KEY, JSON.stringify([this.owner, this.groups]));
  }
}
