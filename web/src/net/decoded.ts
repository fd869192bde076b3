// Reads the game's own bytes that the lobby's messages carry.
import { type DescMessage, fromBinary, type MessageShape } from "@bufbuild/protobuf";

/** The reader gives the same object for the same array, and undefined for none, an empty one or nonsense. */
export function decoderOf<Schema extends DescMessage>(schema: Schema) {
  const known = new WeakMap<Uint8Array, MessageShape<Schema>>();
  return (bytes: Uint8Array | undefined): MessageShape<Schema> | undefined => {
    if (!bytes?.length) return undefined;
    try {
      if (!known.has(bytes)) known.set(bytes, fromBinary(schema, bytes));
    } catch {
      return undefined;
    }
    return known.get(bytes);
  };
}
