// Where a campaign's places and their names go on its map, in the drawing's own units.
import type { CareerDetails_Node as Node } from "../generated/games/frontline/v1/campaign_pb";
import type { Road } from "./roads";

export const [WIDTH, HEIGHT] = [800, 420];
/** Room for the names of the outermost places. */
const [MARGIN_X, MARGIN_Y] = [56, 34];
/** From a place's middle to its rim, and to its name. */
const [RADIUS, NAME_OFFSET] = [13, 17];
/** A name as campaign_map.css sets it, near enough. */
const [LETTER_WIDTH, LINE_HEIGHT, LONGEST_LINE] = [8, 16, 132];
const SAMPLES_OF_A_ROAD = 24;

/** In the order of preference. */
const SIDES = { below: [0, 1], above: [0, -1], right: [1, 0], left: [-1, 0] } as const;
export type Side = keyof typeof SIDES;

interface Spot {
  readonly x: number;
  readonly y: number;
}

/** A middle, and how far it reaches each way. */
interface Box extends Spot {
  readonly across: number;
  readonly down: number;
}

const SHEET: Box = { x: WIDTH / 2, y: HEIGHT / 2, across: WIDTH / 2, down: HEIGHT / 2 };

export const placeOf = ({ x, y }: Spot): Spot => ({
  x: MARGIN_X + (Math.min(100, x) / 100) * (WIDTH - 2 * MARGIN_X),
  y: MARGIN_Y + (Math.min(100, y) / 100) * (HEIGHT - 2 * MARGIN_Y),
});

function sharedArea(a: Box, b: Box): number {
  const shared = (middle: "x" | "y", reach: "across" | "down") =>
    Math.min(a[middle] + a[reach], b[middle] + b[reach]) -
    Math.max(a[middle] - a[reach], b[middle] - b[reach]);
  return Math.max(0, shared("x", "across")) * Math.max(0, shared("y", "down"));
}

function nameBox(node: Node, side: Side): Box {
  const { x, y } = placeOf(node);
  const [east, south] = SIDES[side];
  const length = node.title.length * LETTER_WIDTH;
  const across = Math.min(length, LONGEST_LINE) / 2;
  const down = (Math.ceil(length / LONGEST_LINE) * LINE_HEIGHT) / 2;
  return { x: x + east * (NAME_OFFSET + across), y: y + south * (NAME_OFFSET + down), across, down };
}

function dotsAlong(road: Road): Box[] {
  const [from, to] = [placeOf(road.from), placeOf(road.to)];
  return Array.from({ length: SAMPLES_OF_A_ROAD }, (_, dot) => {
    const share = dot / SAMPLES_OF_A_ROAD;
    return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share, across: 3, down: 3 };
  });
}

/** For each place, the side on which its name covers the least of the roads, the places and the earlier names. */
export function nameSides(nodes: readonly Node[], roads: readonly Road[]): Side[] {
  const taken = [
    ...nodes.map((node) => ({ ...placeOf(node), across: RADIUS, down: RADIUS })),
    ...roads.flatMap(dotsAlong),
  ];
  const harmOf = (box: Box) => {
    const offSheet = sharedArea(box, box) - sharedArea(box, SHEET);
    return taken.reduce((sum, other) => sum + sharedArea(box, other), offSheet);
  };
  return nodes.map((node) => {
    const harms = (Object.keys(SIDES) as Side[]).map((side) => ({ side, harm: harmOf(nameBox(node, side)) }));
    const { side } = harms.reduce((best, other) => (other.harm < best.harm ? other : best));
    taken.push(nameBox(node, side));
    return side;
  });
}
