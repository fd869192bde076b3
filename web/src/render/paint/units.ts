// Draws units, wrecks and what a team knows of through the fog.
import { Posture, Verb, type View } from "../../records";
import { cosine, sine } from "../angles";
import { EXTENT } from "../art/pen";
import { ink } from "../gl/sprite_batch";
import type { Stage } from "../gl/stage";
import { scatter } from "../scatter";
import { drawnRadius, type Figure } from "../scene/figures";
import type { Scene } from "../scene/scene";
import { BLIP_RADIUS, BLIP_TINT } from "../scene/sightings";

/** In pixels: a unit drawn smaller than this has no shadow, and one smaller than the next no turret. */
const SHADOW_RADIUS = 7;
const TURRET_RADIUS = 4.5;
const HIT_FLASH_TICKS = 4;
/** The records do not say how far a builder reaches. */
const BEAM_REACH = 130;

const SHADOW = ink(0, 0.3);
const BAR_BACK = ink(0x0a0e12, 0.85);
// These differ in brightness as well as in hue.
const HEALTHY = ink(0x9cf5b4);
const HURT = ink(0xffc53d);
const DYING = ink(0xff4a3d);
const PROGRESS = ink(0x7fd4ff);

const BEAM_VERBS: readonly Verb[] = [Verb.BUILD, Verb.ASSIST, Verb.REPAIR, Verb.RECLAIM, Verb.CAPTURE];

function drawShadow(stage: Stage, scene: Scene, figure: Figure, aheadX: number, aheadY: number): void {
  const { look, x, z } = figure;
  const height = look.aircraft ? Math.max(0, figure.altitude - scene.terrain.surfaceNear(x, z)) : 0;
  const offset = look.aircraft
    ? (1.5 + 1.6 * Math.sqrt(height)) * Math.max(0.3, stage.zoom)
    : (look.structure ? 3 : 1.6) * stage.zoom;
  const layer = look.aircraft ? stage.surface : stage.low;
  layer.turned(look.body, stage.screenX(x) + offset, stage.screenY(z) + offset, aheadX, aheadY, SHADOW, 0);
}

function drawBody(stage: Stage, scene: Scene, figure: Figure, x: number, y: number, radius: number): void {
  const { look, unit } = figure;
  const half = radius * EXTENT;
  const aheadX = look.structure ? half : half * cosine(figure.heading);
  const aheadY = look.structure ? 0 : half * sine(figure.heading);
  const tint = scene.sides.tint(unit.seat);
  const layer = look.structure ? stage.low : look.aircraft ? stage.sky : stage.surface;
  if (unit.built < 1) {
    stage.low.put(stage.atlas.symbols.brackets, x, y, radius, ink(tint, 0.9));
    stage.low.put(stage.atlas.symbols.hatching, x, y, radius * 0.95, ink(tint, 0.6 * (1 - unit.built)));
    layer.turned(look.body, x, y, aheadX, aheadY, ink(tint, 0.25 + 0.65 * unit.built));
    return;
  }
  if (look.ship && (unit.velocityX !== 0 || unit.velocityZ !== 0)) {
    const strength = Math.min(0.4, 0.25 * Math.hypot(unit.velocityX, unit.velocityZ));
    stage.low.turned(
      stage.atlas.symbols.wake,
      x - aheadX / 2,
      y - aheadY / 2,
      aheadX,
      aheadY,
      ink(0xffffff, strength),
    );
  }
  if (look.aircraft || radius > SHADOW_RADIUS) drawShadow(stage, scene, figure, aheadX, aheadY);

  const colour = ink(tint);
  const sinceHit = scene.tick - figure.hitAt;
  const light = sinceHit < HIT_FLASH_TICKS ? 1.45 - (0.45 * sinceHit) / HIT_FLASH_TICKS : 1;
  layer.turned(look.body, x, y, aheadX, aheadY, colour, light);
  if (!look.top || radius < TURRET_RADIUS) return;
  const spinning = look.spin !== 0 && unit.posture !== Posture.PARKED;
  const angle = spinning ? scene.tick * look.spin + (unit.id & 255) : figure.aim;
  const topColour = spinning && look.aircraft ? ink(tint, 0.55) : colour;
  layer.turned(look.top, x, y, half * cosine(angle), half * sine(angle), topColour, light);
}

function drawBar({ top }: Stage, x: number, y: number, radius: number, part: number, colour: number): void {
  const width = Math.min(64, Math.max(10, radius * 1.8));
  const height = radius > 16 ? 3 : 2;
  const left = Math.round(x - width / 2);
  const upper = Math.round(y) - height;
  top.rectangle(left - 1, upper - 1, width + 2, height + 2, BAR_BACK);
  top.rectangle(left, upper, Math.max(1, width * Math.min(1, part)), height, colour);
}

function drawStatus(
  stage: Stage,
  scene: Scene,
  figure: Figure,
  x: number,
  y: number,
  radius: number,
  picked: boolean,
) {
  const { look, unit } = figure;
  const team = scene.sides.teams[unit.seat];
  if (team !== undefined) {
    const { badges } = stage.atlas;
    const half = Math.min(7, 1.4 + radius * 0.3);
    const corner = radius * 0.85 + 1;
    stage.top.put(
      badges[team % badges.length]!,
      x + corner,
      y + corner,
      half,
      ink(scene.sides.tint(unit.seat)),
    );
  }
  const health = unit.health / look.health;
  const above = y - radius * (look.structure ? 1 : 1.2) - 3;
  if (unit.built < 1) drawBar(stage, x, above, radius, unit.built, PROGRESS);
  // From afar, bars over every scratch would hide the units.
  else if (picked || health < (radius > SHADOW_RADIUS ? 1 : 0.6)) {
    drawBar(stage, x, above, radius, health, health > 0.6 ? HEALTHY : health > 0.3 ? HURT : DYING);
  }
}

/** A factory's progress, or the beam from a builder to its work. */
function drawWork(
  stage: Stage,
  scene: Scene,
  view: View,
  figure: Figure,
  x: number,
  y: number,
  radius: number,
) {
  const duty = view.duty(figure.unit.id);
  if (!duty) return;
  const { verb, subject } = duty.step;
  if (verb === Verb.PRODUCE && radius > SHADOW_RADIUS)
    drawBar(stage, x, y + radius + 6, radius, duty.produced, PROGRESS);
  if (!BEAM_VERBS.includes(verb) || figure.unit.velocityX !== 0 || figure.unit.velocityZ !== 0) return;
  const work = verb === Verb.RECLAIM ? view.wreck(subject) : view.unit(subject);
  const size = work && scene.looks[work.type]?.radius;
  if (!work || !size || Math.hypot(work.x - figure.x, work.z - figure.z) > BEAM_REACH + 1.5 * size) return;
  const phase = scene.tick * 0.21 + (figure.unit.id & 255);
  const toX = stage.screenX(work.x + 0.6 * size * sine(phase));
  const toY = stage.screenY(work.z + 0.6 * size * cosine(phase * 1.37));
  const tint = verb === Verb.RECLAIM ? 0xffd98a : 0x9dffd6;
  stage.sky.line(x, y, toX, toY, Math.max(1, 1.2 * stage.zoom), ink(tint, 0.6));
  stage.sky.put(stage.atlas.symbols.glow, toX, toY, Math.max(3, 7 * stage.zoom), ink(tint));
}

function drawRing(
  { low, surface, atlas }: Stage,
  { look }: Figure,
  x: number,
  y: number,
  radius: number,
  opacity: number,
) {
  const colour = ink(0xffffff, opacity);
  if (look.structure) surface.put(atlas.symbols.brackets, x, y, radius * 1.08 + 3, colour);
  else low.put(radius > 15 ? atlas.symbols.thinRing : atlas.symbols.ring, x, y, radius * 1.4 + 2, colour);
}

export function drawUnits(
  stage: Stage,
  scene: Scene,
  selection: ReadonlySet<number>,
  hovered: number | undefined,
): void {
  const view = scene.playhead.earlier;
  if (!view) return;
  const radii = scene.looks.map((look) => drawnRadius(look, stage.zoom));
  for (const figure of scene.figures.all) {
    const { unit, look } = figure;
    const x = stage.screenX(figure.x);
    const y = stage.screenY(figure.z);
    const radius = radii[unit.type]!;
    // The margin leaves room for an aircraft's shadow and a builder's beam.
    if (figure.hidden || !stage.shows(x, y, 2 * radius + BEAM_REACH * stage.zoom)) continue;
    const selected = selection.size > 0 && selection.has(unit.id);
    const picked = selected || unit.id === hovered;
    if (picked) drawRing(stage, figure, x, y, radius, selected ? 0.95 : 0.5);
    drawBody(stage, scene, figure, x, y, radius);
    drawStatus(stage, scene, figure, x, y, radius, picked);
    if (look.builder) drawWork(stage, scene, view, figure, x, y, radius);
  }
}

export function drawWrecks(stage: Stage, scene: Scene): void {
  for (const wreck of scene.playhead.earlier?.wrecks ?? []) {
    const look = scene.looks[wreck.type];
    if (!look) continue;
    const x = stage.screenX(wreck.x);
    const y = stage.screenY(wreck.z);
    const half = Math.max(2, look.radius * stage.zoom * 0.9) * EXTENT;
    if (!stage.shows(x, y, half)) continue;
    const angle = (scatter(wreck.id, 0) - 0.5) * (look.structure ? 0.2 : 2 * Math.PI);
    stage.low.turned(look.body, x, y, half * cosine(angle), half * sine(angle), ink(0xb8a08c, 0.7), 0.36);
  }
}

export function drawSightings(stage: Stage, scene: Scene, hovered: number | undefined): void {
  for (const structure of scene.sightings.remembered) {
    const look = scene.looks[structure.type]!;
    const x = stage.screenX(structure.x);
    const y = stage.screenY(structure.z);
    const half = drawnRadius(look, stage.zoom) * EXTENT;
    if (stage.shows(x, y, half))
      stage.low.put(look.body, x, y, half, ink(scene.sides.tint(structure.seat), 0.75), 0.6);
  }
  const { blip, ring } = stage.atlas.symbols;
  const pulse = (scene.tick / 40) % 1;
  for (const contact of scene.sightings.blips) {
    const x = stage.screenX(contact.x);
    const y = stage.screenY(contact.z);
    if (!stage.shows(x, y, 3 * BLIP_RADIUS)) continue;
    stage.sky.put(ring, x, y, BLIP_RADIUS * (1 + 1.2 * pulse), ink(BLIP_TINT, 0.7 * (1 - pulse)));
    stage.sky.put(blip, x, y, BLIP_RADIUS, ink(BLIP_TINT), contact.id === hovered ? 1.8 : 1);
  }
}
