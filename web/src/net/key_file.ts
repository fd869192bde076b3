// The file in which a player keeps a browser's secret.
export const MAX_KEY_FILE_BYTES = 4096;

export function keyFileOf(secret: string): string {
  return [
    "Whoever has this file can play as you, and open your careers. Keep it to yourself.",
    'To use it in a browser, open the server\'s page, and choose "Your key" and "Use a saved key".',
    "",
    `muster-page-key-1 ${secret}`,
    "",
  ].join("\n");
}

/** Whatever a mail program or an editor has put around it, in UTF-8 or UTF-16. */
export function secretIn(file: Uint8Array): string | undefined {
  const text = new TextDecoder().decode(file.filter((byte) => byte !== 0));
  return /muster-page-key-1\s+([0-9a-f]{64})\b/i.exec(text)?.[1]?.toLowerCase();
}
