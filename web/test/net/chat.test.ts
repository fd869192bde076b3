import assert from "node:assert/strict";
import { test } from "node:test";

import { create } from "@bufbuild/protobuf";

import { ChatSchema } from "../../src/generated/protocol/v1/control_pb";
import { ChatLog } from "../../src/net/chat_log";
import { tidyText } from "../../src/net/identity";

const line = (number: number) => create(ChatSchema, { number, text: `line ${number}` });

test("a line is shown once in each epoch, in whatever order it comes, and a notice every time", () => {
  const log = new ChatLog();
  const added = (epoch: number, numbers: number[]) => numbers.map((number) => log.add(line(number), epoch));
  assert.deepEqual(added(0, [2, 1, 2, 1, 0, 0]), [true, true, false, false, true, true]);
  assert.deepEqual(added(1, [1, 1]), [true, false]);
  assert.equal(log.count, 5);
});

test("only the latest lines are kept", () => {
  const log = new ChatLog();
  for (let number = 1; number <= 1000; number++) log.add(line(number), 0);
  assert.equal(log.lines.length, 200);
  assert.equal(log.lines.at(-1)?.number, 1000);
});

test("text is cut between characters, and loses control characters and outer spaces", () => {
  assert.equal(tidyText(" a\tb\n", 64), "a b");
  assert.equal(tidyText("éééé", 5), "éé");
  assert.equal(tidyText("ab 😀", 6), "ab");
});
