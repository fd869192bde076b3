// Asks before an order that cannot be taken back.
import type { Controller } from "../controller";
import { typeOf } from "../situation";
import { othersOf } from "./allies_panel";
import { Key } from "./parts";

function selfDestructQuestion({ context, commanded }: Controller): string {
  const types = commanded.map((unit) => typeOf(context, unit));
  const what = types.length === 1 ? `your ${types[0]?.title}` : `${types.length} of your units`;
  return `Destroy ${what}?${types.some((type) => type.commander) ? " Losing your commander can lose you the match." : ""}`;
}

function resignQuestion(controller: Controller): string {
  if (!controller.context.view.legend.mission) return "Resign? All that you own will be destroyed.";
  return othersOf(controller).length > 0
    ? "Resign? Your units go to a player who fights on."
    : "Resign? The mission ends as it stands, and its result counts.";
}

export function Confirmation({ controller }: { controller: Controller }) {
  if (!controller.question) return null;
  const resigning = controller.question === "resign";
  const question = resigning ? resignQuestion(controller) : selfDestructQuestion(controller);
  return (
    <div class="panel play-question" role="alertdialog" aria-label={question}>
      <p>{question}</p>
      <div class="play-line">
        <button class="button play-end" onClick={() => controller.cancel()}>
          Cancel
          <Key name="Esc" />
        </button>
        <button class="button grave" onClick={() => controller.confirm()}>
          {resigning ? "Resign" : "Self-destruct"}
          {!resigning && <Key name="Del" />}
        </button>
      </div>
    </div>
  );
}
