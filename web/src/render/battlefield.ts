// Draws a match into an element.
import type { WebGLRenderer } from "pixi.js";

import type { Scenery } from "../generated/games/frontline/v1/scenery_pb";
import type { Point, View } from "../records";
import { Atlas } from "./art/atlas";
import { Camera } from "./camera";
import { CameraControls } from "./camera_controls";
import type { MapSheet } from "./gl/map_sheet";
import { openRenderer, Stage } from "./gl/stage";
import { lightOf } from "./ground/climate";
import { Landmarks } from "./ground/landmarks";
import { RadarOverlay } from "./ground/radar_overlay";
import { Terrain } from "./ground/terrain";
import { paintTerrain } from "./ground/terrain_sheet";
import {
  type Draft,
  type Ghost,
  type MarkerKind,
  type ScreenBox,
  type ScreenPoint,
  Transients,
} from "./marks";
import { drawBursts } from "./paint/bursts";
import { drawGhost, drawMarker, drawPing, drawSelectionBox } from "./paint/marks";
import { drawAreas, drawObjectives } from "./paint/mission";
import { drawDraft, drawOrders } from "./paint/orders";
import { drawRounds } from "./paint/rounds";
import { drawSightings, drawUnits, drawWrecks } from "./paint/units";
import type { Livery } from "./palette";
import { drawEngagements, drawFront, drawSectors, drawSigns } from "./paint/war_map";
import * as picking from "./picking";
import { Scene } from "./scene/scene";
import { Sides } from "./sides";

const MARKER_MS = 600;
const PING_MS = 3000;

export class Battlefield {
  readonly camera: Camera;
  readonly controls: CameraControls;
  /** Listen here for the pointer, and place its events with `controls.pointOf`. */
  readonly canvas: HTMLCanvasElement;

  /** Ringed, with their health and order lines. Assign a new set to change it. */
  selection: ReadonlySet<number> = new Set();
  /** The unit or contact under the pointer. */
  hovered: number | undefined;
  selectionBox: ScreenBox | undefined;
  ghost: Ghost | undefined;
  draft: Draft | undefined;
  showRadar = false;
  /** Tints the sectors, and shows the route and target of every tasked unit. */
  showWarMap = false;

  // These are for the minimap.
  readonly scene: Scene;
  readonly mapPicture: ImageData;
  readonly pings = new Transients<Point>(PING_MS);
  /** Each is called by every `draw`, and told whether the picture changed. */
  readonly afterDraw = new Set<(now: number, changed: boolean) => void>();

  private readonly stage: Stage;
  private readonly terrainSheet: MapSheet;
  private readonly landmarks: Landmarks;
  private readonly radar: RadarOverlay;
  private readonly markers = new Transients<{ kind: MarkerKind; at: Point }>(MARKER_MS);
  private readonly resizes: ResizeObserver;
  /** What the last picture depended on, apart from the scene. */
  private drawnWith: readonly unknown[] = [];
  /** The camera's version when the ground was last drawn. */
  private groundCamera = -1;
  private destroyed = false;

  /** Fills `container`, and follows its size. Rejects with `NoWebGl`. */
  static async create(
    container: HTMLElement,
    scenery: Scenery,
    seats: readonly Livery[],
  ): Promise<Battlefield> {
    const terrain = new Terrain(scenery);
    return new Battlefield(container, await openRenderer(), terrain, scenery, seats);
  }

  private constructor(
    container: HTMLElement,
    renderer: WebGLRenderer,
    terrain: Terrain,
    readonly scenery: Scenery,
    seats: readonly Livery[],
  ) {
    const atlas = new Atlas(scenery);
    this.scene = new Scene(terrain, atlas.looks, new Sides(seats));
    ({ sheet: this.terrainSheet, picture: this.mapPicture } = paintTerrain(terrain));
    this.landmarks = new Landmarks(scenery, terrain);
    this.radar = new RadarOverlay(scenery, terrain, this.scene.sides);
    this.stage = new Stage(renderer, atlas, this.terrainSheet, this.scene.fog, lightOf(scenery));

    this.canvas = renderer.canvas;
    this.canvas.addEventListener(
      "webglcontextrestored",
      () => ([this.drawnWith, this.groundCamera] = [[], -1]),
    );
    if (getComputedStyle(container).position === "static") container.style.position = "relative";
    container.prepend(this.canvas);

    this.camera = new Camera(terrain.size);
    const fill = () => this.camera.resize(container.clientWidth, container.clientHeight);
    fill();
    this.camera.fitMap();
    this.resizes = new ResizeObserver(fill);
    this.resizes.observe(container);
    this.controls = new CameraControls(this.canvas, this.camera);
  }

  /**
   * Call it after every update and after a seek; it keeps a clone. Views that follow each other are queued until
   * `draw` passes them, and any other view is a jump.
   */
  show(view: View): void {
    if (view.loaded) this.scene.playhead.add(view.clone());
  }

  /** Call it on every animation frame, paused or not. `tick` is held within the views shown; `now` is in ms. */
  draw(tick: number, now: number): void {
    if (this.destroyed) return;
    this.controls.step(now);
    this.camera.advance(now);
    const moved = [this.scene.advance(tick), this.markers.advance(now), this.pings.advance(now)].includes(
      true,
    );
    const { camera, selection, hovered, selectionBox, ghost, draft, showRadar, showWarMap } = this;
    const settings = [
      camera.version,
      selection,
      selection.size,
      hovered,
      selectionBox,
      ghost,
      draft,
      showRadar,
      showWarMap,
    ];
    const changed =
      moved || this.stage.blurred || settings.some((setting, at) => setting !== this.drawnWith[at]);
    this.drawnWith = settings;
    if (changed) this.paint();
    for (const listener of this.afterDraw) listener(now, changed);
  }

  /** The id of the unit or radar contact that is drawn there. */
  unitAt(point: ScreenPoint): number | undefined {
    return picking.unitAt(this.scene, this.camera, point);
  }

  /** The ids of the units that are drawn in the box, of any seat. */
  unitsIn(box: ScreenBox): number[] {
    return picking.unitsIn(this.scene, this.camera, box);
  }

  /** The id of the wreck that is drawn there. */
  wreckAt(point: ScreenPoint): number | undefined {
    return picking.wreckAt(this.scene, this.camera, point);
  }

  /** Acknowledges an order with a brief marker. */
  markOrder(kind: MarkerKind, at: Point): void {
    this.markers.add({ kind, at });
  }

  /** Raises an alert here and on the minimap. */
  ping(at: Point): void {
    this.pings.add(at);
  }

  destroy(): void {
    if (this.destroyed) return;
    this.destroyed = true;
    this.resizes.disconnect();
    this.controls.destroy();
    this.stage.destroy();
  }

  private paintWarMap(view: View): void {
    const { stage, scene, showWarMap } = this;
    const tasked = showWarMap ? new Set(view.tasks.map(({ id }) => id)) : undefined;
    if (showWarMap) drawSectors(stage, scene, view);
    drawFront(stage, scene, showWarMap);
    if (tasked) drawOrders(stage, scene, tasked);
    drawEngagements(stage, scene, view, tasked ?? this.selection);
  }

  private paint(): void {
    const { stage, scene, camera } = this;
    const groundStale = stage.blurred || camera.version !== this.groundCamera;
    stage.begin(camera);
    if (groundStale) {
      this.terrainSheet.place(camera, scene.terrain.columns, scene.terrain.rows);
      this.landmarks.draw(stage);
      stage.keepGround(camera);
      this.groundCamera = camera.version;
    }
    drawBursts(stage, scene, scene.bursts.scorches);
    if (this.showRadar) this.radar.draw(stage, scene.playhead.earlier?.units ?? []);
    const view = scene.playhead.earlier;
    if (view) this.paintWarMap(view);
    if (view) drawAreas(stage, view);
    drawWrecks(stage, scene);
    drawSightings(stage, scene, this.hovered);
    drawOrders(stage, scene, this.selection);
    drawUnits(stage, scene, this.selection, this.hovered);
    drawRounds(stage, scene);
    drawBursts(stage, scene, scene.bursts.active);
    if (view) drawSigns(stage, scene, view);
    if (view) drawObjectives(stage, scene, view);
    if (this.draft) drawDraft(stage, this.draft);
    if (this.ghost) drawGhost(stage, scene, this.ghost);
    for (const { mark, age } of this.markers.showing) drawMarker(stage, mark.kind, mark.at, age);
    for (const { mark, age } of this.pings.showing) drawPing(stage, mark, age);
    if (this.selectionBox) drawSelectionBox(stage, this.selectionBox);
    stage.finish(camera, scene.fogged);
  }
}
