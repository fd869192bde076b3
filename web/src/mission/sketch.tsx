// The briefing's sketch of the ground, and its legend.
import "./sketch.css";

import { useEffect, useRef } from "preact/hooks";

import type { Briefing_Mark, Briefing_Sketch } from "../generated/games/frontline/v1/mission_pb";
import { contextOf } from "../render/art/atlas";
import { type Spot, spreadPins } from "../render/pins";
import { inWords } from "./briefing";
import { sketchGround } from "./sketch_ground";

/** The longer side, in the canvas's pixels and in the drawing's own. */
const SIDE = 420;
const KINDS = ["start", "objective", "threat", "friend", "area", "route", "road", "rail"];
const SHAPES: Partial<Record<string, string>> = {
  objective: "M0-13 13 0 0 13-13 0z",
  threat: "M0-14 13 9h-26z",
  area: "M-9-9h18v18h-18z",
};
const DISC = "M10 0A10 10 0 1 1 10-.01z";

const kindOf = ({ kind }: Briefing_Mark) => (KINDS.includes(kind) ? kind : "area");
const letterOf = (at: number) => String.fromCharCode(65 + (at % 26));

function pointsOf({ points }: Briefing_Mark, scale: number): [x: number, y: number][] {
  return points.flatMap((x, at) => (at % 2 ? [] : [[x * scale, (points[at + 1] ?? 0) * scale]]));
}

const isLine = ({ kind }: Briefing_Mark) => kind === "route" || kind === "road" || kind === "rail";

function Extent({ mark, scale }: { mark: Briefing_Mark; scale: number }) {
  const points = pointsOf(mark, scale);
  const [[x, y] = [0, 0], corner] = points;
  const style = `extent ${kindOf(mark)}`;
  if (isLine(mark)) return <polyline class={style} points={points.join(" ")} />;
  if (corner) return <path class={style} d={`M${x} ${y}H${corner[0]}V${corner[1]}H${x}z`} />;
  return <circle class={style} cx={x} cy={y} r={mark.radius * scale} />;
}

function Pin({ mark, letter, at: [x, y] }: { mark: Briefing_Mark; letter: string; at: Spot }) {
  return (
    <g class={`pin ${kindOf(mark)}`} transform={`translate(${x} ${y})`}>
      <path d={SHAPES[kindOf(mark)] ?? DISC} />
      <text y={mark.kind === "threat" ? 6 : 4}>{letter}</text>
    </g>
  );
}

/** The middle of a shape, or of a line's middle leg. */
function heartOf(mark: Briefing_Mark, scale: number): Spot {
  const points = pointsOf(mark, scale);
  const leg = Math.max(0, (points.length >> 1) - 1);
  const [from = [0, 0], to = from] = points.slice(leg);
  return [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
}

/** A route has the label of those who take it, which their own mark has too. */
function nameOf({ kind, label }: Briefing_Mark): string {
  return kind === "route" ? `Route: ${label}` : label || inWords(kind);
}

export function Sketch({ sketch, terrain }: { sketch: Briefing_Sketch; terrain: string }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const scale = SIDE / Math.max(1, sketch.east, sketch.south);
  const [width, height] = [sketch.east, sketch.south].map((side) =>
    Math.max(1, Math.round(side * scale)),
  ) as [number, number];
  // Each state of the room brings the same ground anew.
  const ground = `${terrain} ${width} ${height} ${sketch.heights.join()}`;
  useEffect(() => {
    const picture = new ImageData(sketchGround(sketch, terrain, width, height), width, height);
    if (canvas.current) contextOf(canvas.current).putImageData(picture, 0, 0);
  }, [ground]);

  const pinned = sketch.marks.filter((mark) => mark.label || !isLine(mark));
  const pins = spreadPins(
    pinned.map((mark) => heartOf(mark, scale)),
    width,
    height,
  );
  // Marks that say the same share a letter.
  const legend = [...new Map(pinned.map((mark) => [`${mark.kind} ${mark.label}`, mark])).values()];
  const letter = (mark: Briefing_Mark) =>
    letterOf(legend.findIndex(({ kind, label }) => kind === mark.kind && label === mark.label));
  return (
    <figure class="sketch">
      <div class="sketch-sheet" role="img" aria-label="A sketch of the ground, with north at the top">
        <canvas ref={canvas} width={width} height={height} />
        <svg viewBox={`0 0 ${width} ${height}`}>
          <marker id="route-end" viewBox="0 -3 6 6" refX="4" orient="auto" markerWidth="5" markerHeight="5">
            <path d="M0-3 6 0 0 3z" />
          </marker>
          {[...sketch.ways, ...sketch.marks].map((mark, at) => (
            <Extent key={at} mark={mark} scale={scale} />
          ))}
          {pinned.map((mark, at) => (
            <Pin key={at} mark={mark} letter={letter(mark)} at={pins[at]!} />
          ))}
        </svg>
      </div>
      <figcaption>
        <ul>
          {legend.map((mark, at) => (
            <li key={at}>
              <svg viewBox="-15 -15 30 30" aria-hidden="true">
                <Pin mark={mark} letter={letterOf(at)} at={[0, 0]} />
              </svg>
              <bdi>{nameOf(mark)}</bdi>
            </li>
          ))}
        </ul>
      </figcaption>
    </figure>
  );
}
