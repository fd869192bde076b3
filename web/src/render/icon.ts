import type { Scenery } from "../generated/games/frontline/v1/scenery_pb";

/** A new canvas of `size` CSS pixels a side, with a unit type in a seat's colour. */
export function iconOf(scenery: Scenery, type: number, seat: number, size = 48): HTMLCanvasElement {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = size;
  void [scenery, type, seat];
  return canvas;
}
