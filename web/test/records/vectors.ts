import fs from "node:fs";

/** The lines of test vectors that the server's own tests also check. */
export const vectorsOf = (file: string) =>
  fs
    .readFileSync(new URL(`../../../tests/fixtures/${file}`, import.meta.url), "utf8")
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

export const VECTORS = vectorsOf("records-1.txt");
