// A player's controls, laid over the battlefield.
import "./play.css";
import "./panels/panels.css";

import { useLayoutEffect, useMemo, useReducer, useRef } from "preact/hooks";

import type { MatchContext } from "../app/match_context";
import { browserShelf } from "../net/storage";
import { ControlGroups } from "./control_groups";
import { Controller } from "./controller";
import { listenToKeys } from "./keys";
import { lessonFor } from "./lessons";
import { AlliesPanel } from "./panels/allies_panel";
import { BuildMenu } from "./panels/build_menu";
import { Confirmation } from "./panels/confirmation";
import { Hint, MissionHint, useHints } from "./panels/hint";
import { OrderPanel } from "./panels/order_panel";
import { QuickBar } from "./panels/quick_bar";
import { ResourceBar } from "./panels/resource_bar";
import { SelectionPanel } from "./panels/selection_panel";
import { DraftBar, TaskMenu } from "./panels/task_panel";
import { Pointer } from "./pointer";
import { canBuild } from "./situation";

/** Updates can come faster than panels can be read. */
const REDRAW_MS = 90;

function controllerFor(context: MatchContext): Controller {
  return new Controller(context, new ControlGroups(browserShelf, `${context.matchId}/${context.seat}`));
}

/** A button that kept the focus would take Space and Enter from the game. */
function keepFocusOff(event: MouseEvent): void {
  event.preventDefault();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

export function PlayControls({ context }: { context: MatchContext }) {
  const controller = useMemo(() => controllerFor(context), [context]);
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const inMission = context.view.legend.mission !== undefined;
  const [hinting, endHints] = useHints(inMission);
  const tip = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    let timer: number | undefined;
    const redrawSoon = () => {
      timer ??= window.setTimeout(() => {
        timer = undefined;
        redraw();
      }, REDRAW_MS);
    };
    const pointer = tip.current && new Pointer(controller, tip.current);
    const stops = [
      controller.changes.add(redraw),
      context.onUpdate(redrawSoon),
      controller.start(),
      listenToKeys(controller),
    ];
    return () => {
      stops.forEach((stop) => stop());
      pointer?.destroy();
      window.clearTimeout(timer);
    };
  }, [context, controller]);

  const seat = context.view.seat(context.seat);
  const lesson = hinting && seat && !inMission ? lessonFor(context, controller.commanded) : undefined;
  return (
    <div class="play" onMouseDown={keepFocusOff} onContextMenu={(event) => event.preventDefault()}>
      <div class="play-tip" ref={tip} />
      {seat && !seat.defeated && (
        <>
          <div class="play-top">
            {(!inMission || canBuild(context)) && <ResourceBar seat={seat} />}
            {hinting && inMission && <MissionHint onDismiss={endHints} />}
            {lesson && <Hint lesson={lesson} onDismiss={endHints} />}
          </div>
          <BuildMenu controller={controller} advised={lesson?.product} />
          <div class="play-dock">
            <TaskMenu controller={controller} />
            <AlliesPanel controller={controller} />
            <div class="play-panels">
              <SelectionPanel controller={controller} />
              {controller.mode.kind === "draft" ? (
                <DraftBar controller={controller} draft={controller.mode.draft} />
              ) : (
                <OrderPanel controller={controller} />
              )}
            </div>
            <QuickBar controller={controller} />
          </div>
          <Confirmation controller={controller} />
        </>
      )}
    </div>
  );
}
