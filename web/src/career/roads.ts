// The roads of a campaign's map, and how far along them a career has come.
import type { CareerDetails, CareerDetails_Node as Node } from "../generated/games/frontline/v1/campaign_pb";

type Progress = Pick<CareerDetails, "nodes" | "path" | "node">;

/** `closed` is what the career has passed by, and can no longer reach. */
export type Reach = "behind" | "here" | "ahead" | "closed";

export interface Road {
  readonly from: Node;
  readonly to: Node;
  /** Only a grade over the threshold leads this way. */
  readonly harder: boolean;
  readonly reach: Exclude<Reach, "here">;
}

function reachableFrom({ nodes, node }: Progress): Set<string> {
  const found = new Set([node]);
  for (const name of found)
    nodes.find((other) => other.name === name)?.next.forEach((next) => found.add(next));
  return found;
}

export function reachOf(progress: Progress, name: string): Reach {
  if (name === progress.node) return "here";
  if (progress.path.some(({ node }) => node === name)) return "behind";
  return reachableFrom(progress).has(name) ? "ahead" : "closed";
}

export function roadsOf(progress: Progress): Road[] {
  const stops = [...progress.path.map(({ node }) => node), progress.node];
  const open = reachableFrom(progress);
  const reach = (from: string, to: string) => {
    if (stops.some((stop, at) => stop === from && stops[at + 1] === to)) return "behind";
    return open.has(from) ? "ahead" : "closed";
  };
  return progress.nodes.flatMap((from) =>
    [...new Set(from.next)].flatMap((name, branch) => {
      const to = progress.nodes.find((node) => node.name === name);
      return to && to !== from ? [{ from, to, harder: branch > 0, reach: reach(from.name, name) }] : [];
    }),
  );
}
