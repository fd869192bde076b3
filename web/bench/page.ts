// Runs in the browser: plays the made-up battle at 60 frames to the second of play, and times each frame's script.
import { View } from "../src/records";
import { Battlefield, Minimap } from "../src/render";
import { FIELD, makeKeyframe, makeScenery, makeUpdate, TEAMS, TICKS_PER_UPDATE } from "./battle";

const FRAMES_PER_TICK = 2;
const FRAMES_PER_UPDATE = FRAMES_PER_TICK * TICKS_PER_UPDATE;

export interface Measurement {
  readonly fewestInView: number;
  readonly roundsInFlight: number;
  readonly frames: readonly { readonly milliseconds: number; readonly withUpdate: boolean }[];
}

declare global {
  function measure(units: number, frames: number): Promise<Measurement>;
}

function panel(style: string): HTMLElement {
  const element = document.body.appendChild(document.createElement("div"));
  element.style.cssText = `position: fixed; ${style}`;
  return element;
}

globalThis.measure = async (units, frameCount) => {
  const updates = Array.from({ length: Math.ceil(frameCount / FRAMES_PER_UPDATE) }, (_, at) =>
    makeUpdate(units, (at + 1) * TICKS_PER_UPDATE),
  );
  const battlefield = await Battlefield.create(
    panel("inset: 0"),
    makeScenery(),
    TEAMS.map((team, colour) => ({ team, colour })),
  );
  new Minimap(panel("left: 0; bottom: 0; width: 200px; height: 200px"), battlefield);
  const { camera, canvas } = battlefield;
  camera.jumpTo({ x: FIELD.x / 2, z: FIELD.z / 2 }, camera.width / FIELD.x);
  const view = new View();
  view.load(makeKeyframe(units));
  battlefield.show(view);

  const gl = canvas.getContext("webgl2")!;
  const frames = [];
  let fewestInView = Infinity;
  for (let frame = 0; frame < frameCount; frame++) {
    await new Promise(requestAnimationFrame);
    const update = updates[frame / FRAMES_PER_UPDATE];
    // Every call to WebGL is still made, but no pixel is filled until the last frame.
    if (frame < frameCount - 1) gl.enable(gl.RASTERIZER_DISCARD);
    else gl.disable(gl.RASTERIZER_DISCARD);
    // A camera that moves makes each frame draw the ground too.
    camera.panBy(frame % 2 === 0 ? 1 : -1, 0);

    console.timeStamp("frame");
    const start = performance.now();
    if (update) {
      view.apply(update);
      view.checksum();
      battlefield.show(view);
    }
    battlefield.draw(frame / FRAMES_PER_TICK, (frame * 1000) / 60);
    frames.push({ milliseconds: performance.now() - start, withUpdate: update !== undefined });
    console.timeStamp("frame");

    // Waiting here for the graphics process keeps its time out of the next frame's.
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    if (!update) continue;
    const screen = { from: { x: 0, y: 0 }, to: { x: camera.width, y: camera.height } };
    fewestInView = Math.min(fewestInView, battlefield.unitsIn(screen).length);
  }
  return { fewestInView, roundsInFlight: view.rounds.length, frames };
};
