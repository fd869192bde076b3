import assert from "node:assert/strict";
import { test } from "node:test";

import { fileNameOf } from "../../src/app/files";
import { keyFileOf, secretIn } from "../../src/net/key_file";

const SECRET = "0123456789abcdef".repeat(4);
const SAVED = keyFileOf(SECRET);

test("a key file of the first format opens", () => {
  assert.equal(secretIn(Buffer.from(`muster-page-key-1 ${SECRET}\n`)), SECRET);
});

test("a saved key is read back, however an editor has saved it again", () => {
  const variants = [
    SAVED,
    `\ufeff${SAVED}`,
    SAVED.replaceAll("\n", "\r\n"),
    SAVED.toUpperCase(),
    SAVED.trim(),
  ];
  for (const text of variants) assert.equal(secretIn(Buffer.from(text)), SECRET);
  assert.equal(secretIn(Buffer.from(`\ufeff${SAVED}`, "utf16le")), SECRET);
});

test("a fingerprint or a damaged key is no key", () => {
  for (const text of ["", SECRET, SAVED.slice(0, -2), `${SAVED.trim()}0`])
    assert.equal(secretIn(Buffer.from(text)), undefined);
});

test("a career's name makes a harmless name for a file", () => {
  assert.equal(fileNameOf("../Späť: the <b>war</b>", "mcareer"), "Späť-the-b-war-b.mcareer");
  assert.equal(fileNameOf("???", "mcareer"), "muster.mcareer");
});
