// The words over a mission's battlefield: its areas' names, and a number for each objective's place.
import { markersOf } from "../records";
import type { Battlefield } from "./battlefield";
import type { ScreenPoint } from "./marks";
import { type Spot, spreadPins } from "./pins";

/** In pixels. A place nearer to the edge than this counts as off screen. */
const EDGE = 20;
/** How far in from the edges the panels reach, at the sides and at the foot. */
const PANELS = { across: 350, down: 190 };
/** On a screen so small that they leave less, a pointer still keeps this far from the middle. */
const LEAST_ORBIT = 70;

export interface Signpost extends ScreenPoint {
  /** For a place that is off screen: its direction, in radians from east to south. */
  readonly towards?: number;
}

export function signpostFor(at: ScreenPoint, { width, height }: { width: number; height: number }): Signpost {
  const [across, down] = [at.x - width / 2, at.y - height / 2];
  if (Math.abs(across) <= width / 2 - EDGE && Math.abs(down) <= height / 2 - EDGE) return at;
  // A pointer stays on the largest ellipse that is clear of the panels.
  const reach = (side: number, panels: number) => Math.max(LEAST_ORBIT, side / 2 - panels);
  const share = 1 / Math.hypot(across / reach(width, PANELS.across), down / reach(height, PANELS.down));
  return { x: width / 2 + across * share, y: height / 2 + down * share, towards: Math.atan2(down, across) };
}

/** They are elements in `container`, which the battlefield fills, and are moved by its `draw`. */
export class Signposts {
  private readonly holder = document.createElement("div");

  constructor(
    container: HTMLElement,
    private readonly battlefield: Battlefield,
  ) {
    this.holder.className = "signposts";
    container.append(this.holder);
    battlefield.afterDraw.add(this.draw);
  }

  destroy(): void {
    this.battlefield.afterDraw.delete(this.draw);
    this.holder.remove();
  }

  private readonly draw = (_now: number, changed: boolean): void => {
    const { camera, scene } = this.battlefield;
    const view = scene.playhead.earlier;
    if (!changed || !view?.legend.mission) return;
    let used = 0;
    const put = (kind: string, text: string, { x, y, towards }: Signpost) => {
      const post = (this.holder.children[used++] ??
        this.holder.appendChild(document.createElement("span"))) as HTMLElement;
      if (post.textContent !== text) post.textContent = text;
      post.className = towards === undefined ? kind : `${kind} afar`;
      post.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
      post.style.setProperty("--towards", `${towards ?? Math.PI / 2}rad`);
    };
    for (const { label, centre, reach } of view.legend.mission.areas) {
      if (label) put("area-name", label, camera.toScreen({ x: centre.x, z: centre.z + reach.z }));
    }
    const posts = markersOf(view).map((marker) => ({
      ...signpostFor(camera.toScreen(marker), camera),
      number: marker.number,
    }));
    const places = posts.map(({ x, y }): Spot => [x, y]);
    for (const [at, [x, y]] of spreadPins(places, camera.width, camera.height).entries()) {
      const { number, towards } = posts[at]!;
      put("objective-post", String(number), { x, y, towards });
    }
    while (this.holder.children.length > used) this.holder.lastChild?.remove();
  };
}
