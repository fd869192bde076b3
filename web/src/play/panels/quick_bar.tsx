// Ways to a selection that need no looking for it, and the way out.
import { GROUP_NUMBERS } from "../control_groups";
import type { Controller } from "../controller";
import { armyOf, commanderOf, idleBuilders } from "../situation";
import { AlliesButton } from "./allies_panel";
import { Key } from "./parts";

function Group({ controller, group }: { controller: Controller; group: number }) {
  const members = controller.membersOf(group);
  const { selection } = controller;
  const empty = members.length === 0;
  const assign = () => controller.assignGroup(group);
  return (
    <button
      class={empty ? "button play-group empty" : "button play-group"}
      aria-label={`Group ${group}`}
      aria-pressed={
        !empty && members.length === selection.size && members.every(({ id }) => selection.has(id))
      }
      title={`${empty ? "Click" : "Right-click"} or Shift+${group} to make the selection group ${group}`}
      onClick={(event) => (empty || event.shiftKey ? assign() : controller.recall(members))}
      onContextMenu={assign}
    >
      {group}
      {!empty && <span class="play-count">{members.length}</span>}
    </button>
  );
}

export function QuickBar({ controller }: { controller: Controller }) {
  const { context } = controller;
  const idle = idleBuilders(context).length;
  const army = armyOf(context).length;
  return (
    <div class="play-quick">
      <button class="button" disabled={!commanderOf(context)} onClick={() => controller.findCommander()}>
        Commander
        <Key name="H" />
      </button>
      <button
        class="button"
        disabled={idle === 0}
        title="The next idle builder"
        onClick={() => controller.findIdleBuilder()}
      >
        Idle <b>{idle}</b>
        <Key name="I" />
      </button>
      <button
        class="button"
        disabled={army === 0}
        title="All your fighting units"
        onClick={() => controller.findArmy()}
      >
        Army <b>{army}</b>
        <Key name="Q" />
      </button>
      {GROUP_NUMBERS.map((group) => (
        <Group key={group} controller={controller} group={group} />
      ))}
      <span class="play-end" />
      <AlliesButton controller={controller} />
      <button class="button" onClick={() => controller.ask("resign")}>
        Resign
      </button>
    </div>
  );
}
