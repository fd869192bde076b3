// What the browser keeps for the page. Where it may keep nothing, values last until the page is reloaded.
class Shelf {
  private readonly unsaved = new Map<string, string>();

  constructor(private readonly open: () => Storage) {}

  read(key: string): string | undefined {
    try {
      return this.unsaved.get(key) ?? this.open().getItem(`muster.${key}`) ?? undefined;
    } catch {
      return undefined;
    }
  }

  write(key: string, value: string): void {
    try {
      this.open().setItem(`muster.${key}`, value);
      this.unsaved.delete(key);
    } catch {
      this.unsaved.set(key, value);
    }
  }

  remove(key: string): void {
    try {
      this.open().removeItem(`muster.${key}`);
    } catch {
      // Then it was never saved.
    }
    this.unsaved.delete(key);
  }
}

export const browserShelf = new Shelf(() => localStorage);
export const tabShelf = new Shelf(() => sessionStorage);
