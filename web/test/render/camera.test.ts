import assert from "node:assert/strict";
import { test } from "node:test";

import { Camera } from "../../src/render/camera";

function cameraAt(x: number, z: number): Camera {
  const camera = new Camera({ x: 4096, z: 2048 });
  camera.resize(800, 600);
  camera.jumpTo({ x, z }, 1);
  return camera;
}

test("zooming keeps the place under the pointer, even at the limit", () => {
  const camera = cameraAt(1000, 1000);
  const pointer = { x: 100, y: 500 };
  const place = camera.toWorld(pointer);
  for (const factor of [2, 1000]) {
    camera.zoomBy(factor, pointer);
    assert.deepEqual(camera.toScreen(place), pointer);
  }
  assert.equal(camera.zoom, 4);
});

test("the centre stays on the map, and pushing at its edge changes nothing", () => {
  const camera = cameraAt(10, 10);
  camera.panBy(-500, 9000);
  assert.deepEqual(camera.centre, { x: 0, z: 2048 });
  const { version } = camera;
  camera.panBy(-5, 5);
  assert.equal(camera.version, version);
});

test("fitting shows every corner", () => {
  const camera = cameraAt(0, 0);
  camera.fitMap();
  const [first, last] = [camera.toScreen({ x: 0, z: 0 }), camera.toScreen(camera.mapSize)];
  assert.ok(first.x >= 0 && first.y >= 0 && last.x <= 800 && last.y <= 600);
  assert.ok(last.x - first.x > 750);
});

test("a glide arrives in its time, unless a pan ends it", () => {
  const camera = cameraAt(0, 0);
  camera.glideTo({ x: 1000, z: 0 }, 1, 400);
  const places = [5000, 5200, 5400].map((now) => (camera.advance(now), camera.centre.x));
  assert.deepEqual(places, [0, 500, 1000]);
  camera.glideTo({ x: 0, z: 0 });
  camera.panBy(10, 0);
  for (const now of [6000, 7000]) camera.advance(now);
  assert.equal(camera.centre.x, 1010);
});

test("shunning the edges moves the view inwards by at most a quarter of itself", () => {
  const camera = cameraAt(100, 1800);
  camera.shunEdges();
  assert.deepEqual(camera.centre, { x: 300, z: 1748 });
});
