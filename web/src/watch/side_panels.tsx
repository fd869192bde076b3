// The column of panels beside the battlefield, and which of them are open.
import { useState } from "preact/hooks";

import { ObjectivesPanel, Radio } from "../mission/objectives_panel";
import type { Site } from "../net/api";
import { ChatPanel } from "./chat_panel";
import { GraphsPanel } from "./graphs_panel";
import { LogPanel } from "./log_panel";
import { SeatsPanel } from "./seats_panel";
import type { Session } from "./session";
import type { Stage } from "./stage";
import { WarPanel } from "./war_panel";

export type Panel = "objectives" | "seats" | "graphs" | "chat" | "log";

export interface Panels {
  isOpen(panel: Panel): boolean;
  toggle(panel: Panel): void;
}

/** Such a screen shows one panel at a time. */
const NARROW = "(max-width: 720px)";

function firstPanels(site: Site): Panel[] {
  if (matchMedia(NARROW).matches) return [];
  // Whoever runs `replay watch` on a brain's match is likely its author.
  return site.mode === "replay" ? ["objectives", "log"] : ["objectives"];
}

/** A clean view hides them all, and remembers which were open. */
export function usePanels(site: Site, clean: boolean): Panels {
  const [open, setOpen] = useState<readonly Panel[]>(() => firstPanels(site));
  return {
    isOpen: (panel) => open.includes(panel) && !clean,
    toggle: (panel) => {
      const others = matchMedia(NARROW).matches ? [] : open.filter((other) => other !== panel);
      setOpen(open.includes(panel) ? others : [...others, panel]);
    },
  };
}

interface Props {
  readonly session: Session;
  readonly stage: Stage | undefined;
  readonly panels: Panels;
  readonly clean: boolean;
  readonly onBriefing: () => void;
}

export function SidePanels({ session, stage, panels, clean, onBriefing }: Props) {
  const { client, match, finished, gathering } = session;
  const shown = session.reel.current;
  const mission = stage && !clean ? shown?.view.legend.mission : undefined;
  return (
    <aside class="side">
      {stage && shown && mission && panels.isOpen("objectives") && (
        <ObjectivesPanel
          view={shown.view}
          mission={mission}
          onLook={(place) => stage.lookAt(place)}
          onBriefing={session.briefing && onBriefing}
        />
      )}
      {shown && mission && !finished && <Radio view={shown.view} />}
      {match && panels.isOpen("seats") && <SeatsPanel session={session} match={match} />}
      {match && shown && stage?.battlefield.showWarMap && !clean && (
        <WarPanel view={shown.view} match={match} />
      )}
      {match && panels.isOpen("graphs") && <GraphsPanel session={session} match={match} />}
      {match && session.log && panels.isOpen("log") && (
        <LogPanel session={session} match={match} log={session.log} />
      )}
      {client && !gathering && (
        <ChatPanel
          session={session}
          client={client}
          open={panels.isOpen("chat")}
          onClose={() => panels.toggle("chat")}
        />
      )}
    </aside>
  );
}
