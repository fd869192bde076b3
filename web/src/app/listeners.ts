export type Unsubscribe = () => void;

export class Listeners<Value = void> {
  private readonly all = new Set<(value: Value) => void>();

  add(listener: (value: Value) => void): Unsubscribe {
    this.all.add(listener);
    return () => this.all.delete(listener);
  }

  tell(value: Value): void {
    for (const listener of [...this.all]) listener(value);
  }
}
