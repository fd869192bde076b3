/** A number from 0 to 1 that looks random, and is the same whenever it is asked for. */
export function scatter(seed: number, salt: number): number {
  let bits = Math.imul(seed ^ Math.imul(salt + 1, 0x9e3779b1), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 15), 0xc2b2ae35);
  return ((bits ^ (bits >>> 13)) >>> 0) / 2 ** 32;
}
