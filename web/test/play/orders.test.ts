import assert from "node:assert/strict";
import { test } from "node:test";

import { fromBinary, toJson } from "@bufbuild/protobuf";

import { OrderSchema, TaskKind } from "../../src/generated/games/frontline/v1/orders_pb";
import { type Command, encodeOrder } from "../../src/play/orders";

const decoded = (command: Command) =>
  toJson(OrderSchema, fromBinary(OrderSchema, encodeOrder({ units: [], command }, false)));

test("an order has the bytes of the example in docs/orders.md", () => {
  const payload = encodeOrder({ units: [131_072], command: { verb: "move", at: { x: 1, z: 2 } } }, true);
  assert.equal(Buffer.from(payload).toString("hex"), "0a03808008" + "1001" + "22080880800810808010");
});

test("a place is rounded to the nearest step", () => {
  for (const verb of ["move", "attackMove", "patrol", "attackGround", "unload"] as const) {
    assert.deepEqual(decoded({ verb, at: { x: 0.1, z: 16_383 } }), { [verb]: { x: 6554, z: 1_073_676_288 } });
  }
});

test("a target keeps all 32 bits of an alias", () => {
  for (const verb of ["attack", "guard", "assist", "repair", "capture", "load", "reclaim"] as const) {
    assert.deepEqual(decoded({ verb, target: 0xffff_fffe }), { [verb]: 0xffff_fffe });
  }
});

test("a command without values is still named", () => {
  for (const verb of ["stop", "selfDestruct", "resign"] as const)
    assert.deepEqual(decoded({ verb }), { [verb]: {} });
});

test("building and producing name their type", () => {
  assert.deepEqual(decoded({ verb: "build", type: 7, at: { x: 2, z: 1 } }), {
    build: { type: 7, place: { x: 131_072, z: 65_536 } },
  });
  assert.deepEqual(decoded({ verb: "produce", type: 3, count: 5 }), { produce: { type: 3, count: 5 } });
});

test("a stance leaves the other one unchanged", () => {
  assert.deepEqual(decoded({ verb: "stance", move: 0 }), { stance: { move: "MOVE_HOLD" } });
  assert.deepEqual(decoded({ verb: "stance", fire: 2 }), { stance: { fire: "FIRE_AT_WILL" } });
});

test("a task has its route with heights, its targets and its subject", () => {
  const route = [{ x: 1, z: 2, height: 3, battle: true }];
  assert.deepEqual(
    decoded({
      verb: "task",
      kind: TaskKind.STRIKE,
      route,
      targets: [{ x: 2, z: 1 }],
      subject: 9,
      loop: true,
    }),
    {
      task: {
        kind: "TASK_KIND_STRIKE",
        route: [{ place: { x: 65_536, z: 131_072 }, battle: true, height: 196_608 }],
        targets: [{ x: 131_072, z: 65_536 }],
        subject: 9,
        loop: true,
      },
    },
  );
});

test("a gift and an offer name the other seat", () => {
  assert.deepEqual(decoded({ verb: "give", toSeat: 2, metal: 100 }), { give: { toSeat: 2, metal: 100 } });
  assert.deepEqual(decoded({ verb: "ally", withSeat: 1, offered: true }), {
    ally: { withSeat: 1, offered: true },
  });
});
