// The front line, found again only when sectors change hands or teams change friends.
import { type Border, frontOf, type View } from "../../records";
import type { Follower } from "./playhead";

export class Front implements Follower {
  borders: readonly Border[] = [];
  private foundIn: View | undefined;

  restart(): void {
    this.foundIn = undefined;
  }

  enter(view: View): void {
    if (view.sectors !== this.foundIn?.sectors || view.offers !== this.foundIn.offers)
      this.borders = frontOf(view);
    this.foundIn = view;
  }
}
