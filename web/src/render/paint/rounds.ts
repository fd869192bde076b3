// Draws what flies: bullets, shells, bombs, missiles with their trails, flares and chaff.
import type { Decoy } from "../../records";
import { cosine, sine } from "../angles";
import { ink } from "../gl/sprite_batch";
import type { Stage } from "../gl/stage";
import { scatter } from "../scatter";
import { type Flight, placeAt, type Puff, TRAIL_TICKS } from "../scene/flights";
import type { Scene } from "../scene/scene";

const TRACER = 0xffe9a8;
const EXHAUST = 0xffa040;
const SMOKE = 0xe6e9ec;
const TRACER_TICKS = 0.8;
const DECOY_FADE_TICKS = 45;
/** A shell's arc rises by this share of its range, which is drawn as northwards. */
const ARC = 0.16;

function drawBullet(stage: Stage, { round, weapon }: Flight, tick: number): void {
  const flown = Math.max(0, tick - round.since);
  const x = stage.screenX(round.x + flown * round.velocityX);
  const y = stage.screenY(round.z + flown * round.velocityZ);
  if (!stage.shows(x, y, 80)) return;
  const tail = Math.min(flown, TRACER_TICKS) * stage.zoom;
  const width = Math.max(0.9, Math.min(2.6, 0.5 + weapon.damage / 50) * stage.zoom);
  stage.sky.line(x - tail * round.velocityX, y - tail * round.velocityZ, x, y, width, ink(TRACER, 0.8));
  if (width > 1.2) stage.sky.put(stage.atlas.symbols.glow, x, y, width * 2.6, ink(EXHAUST));
}

function drawShell(stage: Stage, { round, weapon, launch }: Flight, tick: number, tint: number): void {
  // Until it is steered, its place is the muzzle and not where it will land.
  if (launch && round.since < launch.tick) return;
  const toX = stage.screenX(round.x);
  const toY = stage.screenY(round.z);
  const part = Math.min(1, Math.max(0, (tick - round.since) / (round.due - round.since || 1)));
  const splash = weapon.splash * stage.zoom;
  if (splash > 6) stage.low.put(stage.atlas.symbols.thinRing, toX, toY, splash, ink(tint, 0.4 * part));
  if (!launch) return;
  const fromX = stage.screenX(launch.x);
  const fromY = stage.screenY(launch.z);
  const rise = 4 * ARC * Math.hypot(toX - fromX, toY - fromY);
  const xAt = (along: number) => fromX + (toX - fromX) * along;
  const yAt = (along: number) => fromY + (toY - fromY) * along - rise * along * (1 - along);
  const width = Math.max(1, 1.8 * stage.zoom);
  for (let step = 0; step < 3; step++) {
    const head = Math.max(0, part - 0.035 * step);
    const tail = Math.max(0, part - 0.035 * (step + 1));
    stage.sky.line(xAt(tail), yAt(tail), xAt(head), yAt(head), width, ink(TRACER, 0.5 - 0.16 * step));
  }
  stage.sky.put(stage.atlas.symbols.glow, xAt(part), yAt(part), 3.2 * width, ink(EXHAUST));
}

function drawMissileOrBomb(stage: Stage, { round, weapon, trail }: Flight, tick: number): void {
  const place = placeAt(round, weapon, tick);
  const x = stage.screenX(place.x);
  const y = stage.screenY(place.z);
  if (!stage.shows(x, y, 200)) return;
  if (trail) drawSmoke(stage, trail.at(-1)!, { x: place.x, z: place.z, tick }, tick);
  const half = Math.max(3, 5.5 * stage.zoom);
  const speed = Math.sqrt(round.velocityX * round.velocityX + round.velocityZ * round.velocityZ);
  const aheadX = speed > 0 ? (half * round.velocityX) / speed : half;
  const aheadY = speed > 0 ? (half * round.velocityZ) / speed : 0;
  const { glow, missile } = stage.atlas.symbols;
  const powered = weapon.kind === "missile";
  if (powered) stage.sky.put(glow, x - aheadX, y - aheadY, half * (1.1 + 0.2 * sine(tick * 2)), ink(EXHAUST));
  stage.sky.turned(missile, x, y, aheadX, aheadY, ink(0xffffff), powered ? 1 : 0.6);
}

function drawSmoke(stage: Stage, from: Puff, to: Puff, tick: number): void {
  const x = stage.screenX(to.x);
  const y = stage.screenY(to.z);
  const age = (tick - to.tick) / TRAIL_TICKS;
  if (age >= 1 || !stage.shows(x, y, 200)) return;
  const width = Math.max(1, (1.6 + 3 * age) * stage.zoom);
  stage.sky.line(
    stage.screenX(from.x),
    stage.screenY(from.z),
    x,
    y,
    width,
    ink(SMOKE, 0.5 * (1 - age) * (1 - age)),
  );
}

function drawDecoy(stage: Stage, decoy: Decoy, tick: number): void {
  const x = stage.screenX(decoy.x);
  const y = stage.screenY(decoy.z);
  const scale = Math.max(0.4, stage.zoom);
  if (!stage.shows(x, y, 40 * scale)) return;
  const strength = Math.min(1, (decoy.until - tick) / DECOY_FADE_TICKS);
  const { glow, smoke } = stage.atlas.symbols;
  const spread = (22 - 10 * strength) * scale;
  stage.sky.put(smoke, x, y, spread * 1.2, ink(SMOKE, 0.2 * strength));
  for (let piece = 0; piece < (decoy.flare ? 3 : 10); piece++) {
    const angle = piece * 2.4 + (decoy.id & 255);
    const out = spread * (decoy.flare ? 0.6 : scatter(decoy.id, piece));
    const flicker = 0.75 + 0.25 * sine(tick * 1.7 + piece * 2);
    const half = (decoy.flare ? 8 : 2.5) * scale * flicker;
    const colour = ink(decoy.flare ? 0xff7a45 : 0xbfe4ff, strength);
    stage.sky.put(glow, x + out * cosine(angle), y + out * sine(angle), half, colour);
  }
}

export function drawRounds(stage: Stage, scene: Scene): void {
  const { tick, flights } = scene;
  // From afar, longer strokes look the same.
  const stroke = Math.min(4, Math.ceil(0.8 / stage.zoom));
  for (const trail of flights.trails) {
    for (let at = trail.length - 1; at > 0; at -= stroke) {
      drawSmoke(stage, trail[Math.max(0, at - stroke)]!, trail[at]!, tick);
    }
  }
  for (const flight of flights.flying.values()) {
    const { kind } = flight.weapon;
    if (kind === "shell") drawShell(stage, flight, tick, scene.sides.tint(flight.round.seat));
    else if (kind === "missile" || kind === "bomb") drawMissileOrBomb(stage, flight, tick);
    else drawBullet(stage, flight, tick);
  }
  for (const decoy of scene.playhead.earlier?.decoys ?? []) drawDecoy(stage, decoy, tick);
}
