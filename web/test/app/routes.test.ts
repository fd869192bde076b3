import assert from "node:assert/strict";
import { test } from "node:test";

import { hashOf, HOME, parseOptions, parseRoute, type Route } from "../../src/app/routes";

const NO_OPTIONS = { tick: undefined, team: undefined, clean: false, hideResult: false };

test("a link's options are read from inside the hash", () => {
  assert.deepEqual(parseRoute("#/replay/ab12?tick=900&team=0&clean=1&hide-result=1"), {
    screen: "replay",
    id: "ab12",
    options: { tick: 900, team: 0, clean: true, hideResult: true },
  });
});

test("options that make no sense are passed over", () => {
  assert.deepEqual(parseOptions("#/watch/demo?tick=-5&team=1e3&clean=yes&other=1"), NO_OPTIONS);
  assert.deepEqual(parseOptions("#/?tick=99999999999&team="), NO_OPTIONS);
});

test("any name of a room survives being a link", () => {
  for (const room of ["demo", "a/b?c#d", "100% <b>", "späť?"]) {
    const route: Route = { screen: "play", room, options: NO_OPTIONS };
    assert.deepEqual(parseRoute(hashOf(route)), route);
  }
});

test("a link has only the options that are set", () => {
  assert.equal(hashOf({ screen: "watch", room: "demo", options: NO_OPTIONS }), "#/watch/demo");
  assert.equal(
    hashOf({ screen: "replay", id: "a", options: { tick: 7.9, team: 0 } }),
    "#/replay/a?tick=7&team=0",
  );
});

test("a career and an invitation have links", () => {
  const routes: Route[] = [
    { screen: "career", id: "ab12" },
    { screen: "invitation", token: "ab/12?" },
  ];
  for (const route of routes) assert.deepEqual(parseRoute(hashOf(route)), route);
});

test("what is not understood leads home", () => {
  for (const hash of ["", "#", "#/", "#/watch/", "#/other/demo", "#/watch/%E0%A4%A"]) {
    assert.equal(parseRoute(hash), HOME);
  }
});
