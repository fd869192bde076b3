import type { Scenery } from "../generated/games/frontline/v1/scenery_pb";
import { contextOf, radiusOf } from "./art/atlas";
import { designOf, outlineOf } from "./art/designs";
import { Pen } from "./art/pen";
import { seatTint } from "./palette";

/** Does what the sprites' shader does with the colour code of art/pen.ts. */
function applyTint({ data }: ImageData, tint: number): void {
  for (let at = 0; at < data.length; at += 4) {
    const share = data[at]! / 255;
    const grey = data[at + 1]!;
    data[at] = (tint >> 16) * share + grey;
    data[at + 1] = ((tint >> 8) & 255) * share + grey;
    data[at + 2] = (tint & 255) * share + grey;
  }
}

/** A new canvas of `size` CSS pixels a side, with a unit type in a seat's colour. */
export function iconOf(scenery: Scenery, type: number, colour: number, size = 48): HTMLCanvasElement {
  const canvas = document.createElement("canvas");
  const pixels = Math.ceil(size * Math.max(2, devicePixelRatio));
  canvas.width = canvas.height = pixels;
  canvas.style.width = canvas.style.height = `${size}px`;
  const unitType = scenery.unitTypes[type];
  if (!unitType) return canvas;

  const { body, top } = designOf(unitType, scenery);
  const structure = unitType.mobility === "structure";
  const context = contextOf(canvas);
  const towardsNorthEast = -Math.PI / 4;
  for (const part of top ? [body, top] : [body]) {
    const pen = new Pen();
    part(pen);
    context.setTransform(1, 0, 0, 1, pixels / 2, pixels / 2);
    if (!structure || part === top) context.rotate(towardsNorthEast);
    pen.paint(context, pixels / (structure ? 2.6 : 3.2), Math.min(0.08, outlineOf(radiusOf(unitType))));
  }
  const image = context.getImageData(0, 0, pixels, pixels);
  applyTint(image, seatTint(colour));
  context.putImageData(image, 0, 0);
  return canvas;
}
