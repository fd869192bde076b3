import assert from "node:assert/strict";
import { test } from "node:test";

import { OrderBook } from "../../src/net/order_book";

const payload = (byte: number) => Uint8Array.of(byte);

test("orders are numbered after the last that the server holds", () => {
  const book = new OrderBook();
  assert.deepEqual(book.resume(41), []);
  assert.equal(book.add(payload(1), 0).sequence, 42);
  assert.equal(book.lastSequence, 42);
});

test("what the server lacks is sent again, with the epoch in which it was given", () => {
  const book = new OrderBook();
  const given = [book.add(payload(1), 0), book.add(payload(2), 0), book.add(payload(3), 1)];
  assert.deepEqual(book.resume(1), given.slice(1));
});

test("an order that the server held is kept until it is logged, since a crash can take it back", () => {
  const book = new OrderBook();
  const given = [book.add(payload(1), 0), book.add(payload(2), 0)];
  assert.deepEqual(book.resume(2), []);
  book.forgetUpTo(1);
  assert.deepEqual(book.resume(1), given.slice(1));
});

test("numbers whose orders are gone are voided, so that there is no gap", () => {
  const book = new OrderBook();
  book.resume(5);
  book.add(payload(6), 0);
  const resent = book.resume(3).map(({ sequence, voided }) => [sequence, voided]);
  assert.deepEqual(resent, [
    [4, true],
    [5, true],
    [6, false],
  ]);
});
