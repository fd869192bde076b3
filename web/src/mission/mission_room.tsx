// What a room shows before a mission: the briefing and the hangars, and a single mission's options.
import { Tabs } from "../app/tabs";
import { Choice, Row } from "../app/widgets";
import { careerTabs } from "../career/career_tabs";
import { deskIn } from "../career/desk";
import type { Briefing } from "../generated/games/frontline/v1/mission_pb";
import type { MatchSettings } from "../generated/protocol/v1/match_pb";
import { withOption } from "../lobby/settings";
import type { Room } from "../net/room";
import { inWords } from "./briefing";
import { BriefingSheet } from "./briefing_sheet";
import { LoadoutSheet } from "./loadout_sheet";

interface Props {
  readonly room: Room;
  readonly briefing: Briefing;
}

export function MissionSheets({ room, briefing }: Props) {
  const { equipment } = briefing;
  const desk = deskIn(room);
  const career = desk && careerTabs(desk);
  const loadout = equipment && {
    title: "Hangar",
    sheet: <LoadoutSheet room={room} briefing={briefing} equipment={equipment} />,
  };
  return (
    <section class="card">
      <Tabs
        label="Before the mission"
        tabs={[
          { title: "Briefing", sheet: <BriefingSheet briefing={briefing} /> },
          ...(room.state.settings?.career ? [career?.hangar, career?.map, career?.debriefing] : [loadout]),
        ]}
      />
    </section>
  );
}

export function MissionOptions({ room, briefing, settings }: Props & { settings: MatchSettings }) {
  return (
    <>
      {briefing.options.map(({ name, title, choices, chosen }) => (
        <Row key={name} label={title}>
          <Choice
            label={title}
            value={chosen}
            options={choices.map((choice) => [choice, inWords(choice)])}
            disabled={!room.youMayEdit}
            onChange={(value) => room.ask({ case: "setMatch", value: withOption(settings, name, value) })}
          />
        </Row>
      ))}
    </>
  );
}
