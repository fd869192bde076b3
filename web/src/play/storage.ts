// What the controls remember between loads of the page. A browser may forbid it, and then they forget.

export interface Memory {
  read(key: string): unknown;
  write(key: string, value: unknown): void;
}

export const browserMemory: Memory = {
  read(key) {
    try {
      return JSON.parse(localStorage.getItem(`muster.${key}`) ?? "null") as unknown;
    } catch {
      return null;
    }
  },
  write(key, value) {
    try {
      localStorage.setItem(`muster.${key}`, JSON.stringify(value));
    } catch {
      // It still holds until the page is closed.
    }
  },
};
