import fs from "node:fs";

/** The lines of the test vectors that the server's own tests also check. */
export const VECTORS = fs
  .readFileSync(new URL("../../../tests/fixtures/records-1.txt", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => {
    const [kind, checksum = "", records = ""] = line.split(" ");
    return {
      keyframe: kind === "keyframe",
      checksum: BigInt(`0x${checksum}`),
      records: Buffer.from(records, "hex"),
    };
  });
