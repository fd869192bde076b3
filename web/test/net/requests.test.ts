import assert from "node:assert/strict";
import { test } from "node:test";

import { create } from "@bufbuild/protobuf";

import { LobbyAnswerSchema } from "../../src/generated/protocol/v1/lobby_pb";
import { Requests } from "../../src/net/requests";

test("each request gets its own answer, and a lost link refuses those that wait", async () => {
  const requests = new Requests(() => undefined);
  const asked = [1, 2].map(() => requests.ask({ case: "list", value: true }));
  requests.take(create(LobbyAnswerSchema, { number: 2, refusal: "the second" }));
  requests.abandon();
  const [first, second] = await Promise.all(asked);
  assert.match(first!.refusal, /connection was lost/);
  assert.equal(second!.refusal, "the second");
});
