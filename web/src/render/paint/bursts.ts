// Draws flashes, explosions and the marks that they leave.
import { cosine, sine } from "../angles";
import { ink } from "../gl/sprite_batch";
import type { Stage } from "../gl/stage";
import { scatter } from "../scatter";
import { type Burst, LIFE_TICKS } from "../scene/bursts";
import type { Scene } from "../scene/scene";

const FIRE = 0xff7a20;
const FLASH = 0xffc860;
const SOOT = 0x24211f;
/** An explosion smaller than this many pixels has no debris or shock wave. */
const DETAIL_RADIUS = 9;

/** Fast at first. */
function eased(age: number): number {
  const left = Math.max(0, 1 - age);
  return 1 - left * left * left;
}

function drawExplosion(
  { sky, atlas }: Stage,
  burst: Burst,
  x: number,
  y: number,
  radius: number,
  age: number,
): void {
  const { smoke, fireball, glow, thinRing } = atlas.symbols;
  const detailed = radius > DETAIL_RADIUS;
  const fire = age / 0.45;
  for (let lobe = 0; lobe < (detailed ? 3 : 1); lobe++) {
    const angle = 2.1 * lobe + 6 * scatter(burst.seed, 0);
    const out = detailed ? radius * eased(age * 2) * (0.2 + 0.25 * scatter(burst.seed, lobe + 1)) : 0;
    const atX = x + out * cosine(angle);
    const atY = y + out * sine(angle);
    const drift = radius * age * 0.35;
    sky.put(smoke, atX + drift, atY - drift, radius * (0.4 + 0.5 * eased(age)), ink(SOOT, 0.5 * (1 - age)));
    if (fire < 1)
      sky.put(fireball, atX, atY, radius * (0.35 + 0.45 * eased(fire)), ink(FIRE, 1 - fire * fire));
  }
  if (fire >= 1) return;
  sky.put(glow, x, y, radius * 1.7, ink(FIRE, 0.55 * (1 - fire) * (1 - fire)));
  if (!detailed || burst.kind !== "wreckage") return;
  sky.put(thinRing, x, y, radius * 1.6 * eased(fire), ink(0xfff0d0, 0.5 * (1 - fire) * (1 - fire)));
  for (let shard = 0; shard < 7; shard++) {
    const angle = 2 * Math.PI * scatter(burst.seed, 10 + shard);
    const out = radius * eased(fire) * (0.9 + scatter(burst.seed, 20 + shard));
    const outX = out * cosine(angle);
    const outY = out * sine(angle);
    sky.line(x + 0.82 * outX, y + 0.82 * outY, x + outX, y + outY, 1.4, ink(FLASH, 1 - fire));
  }
}

function drawBurst(stage: Stage, scene: Scene, burst: Burst): void {
  const x = stage.screenX(burst.x);
  const y = stage.screenY(burst.z);
  // A death shows from any height.
  const radius = Math.max(burst.kind === "wreckage" ? 7 : 1.8, burst.radius * stage.zoom);
  if (!stage.shows(x, y, 2 * radius)) return;
  const age = Math.max(0, scene.tick - burst.tick) / LIFE_TICKS[burst.kind];
  const { glow, smoke, thinRing } = stage.atlas.symbols;
  switch (burst.kind) {
    case "flash":
    case "spark":
      return stage.sky.put(glow, x, y, radius * (1.2 - 0.4 * age), ink(FLASH, 1 - age));
    case "puff":
      return stage.sky.put(smoke, x, y, radius * (0.5 + eased(age)), ink(0xc8ccd0, 0.5 * (1 - age)));
    case "blast":
    case "wreckage":
      return drawExplosion(stage, burst, x, y, radius, age);
    case "splash":
      return stage.low.put(thinRing, x, y, radius * 1.8 * eased(age), ink(0xe0f4ff, 0.7 * (1 - age)));
    case "finished":
      return stage.low.put(thinRing, x, y, radius * eased(age), ink(scene.sides.tint(burst.seat), 1 - age));
    case "scorch":
      return stage.low.put(smoke, x, y, radius, ink(0x17130f, 0.34 * (1 - age)));
  }
}

export function drawBursts(stage: Stage, scene: Scene, bursts: readonly Burst[]): void {
  for (const burst of bursts) drawBurst(stage, scene, burst);
}
