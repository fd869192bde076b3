// The seats of a room before its match: who has each, in which team and colour, and where they start.
import { useState } from "preact/hooks";

import { Choice, Dialog, type Option, Prompt, SeatBadge } from "../app/widgets";
import { isHuman, isSide, nameOfSeat } from "../app/wording";
import { nameOfPlayer } from "../career/desk";
import { type Member, RoomOptions_Start } from "../generated/protocol/v1/lobby_pb";
import type { MatchSettings } from "../generated/protocol/v1/match_pb";
import { readBriefing } from "../mission/briefing";
import type { SeatListing } from "../net/api";
import type { Room, SeatField } from "../net/room";
import { colourName, DISTINCT_COLOURS, teamSymbol } from "../render";
import { BrainOptions } from "./brain_options";
import { computerOptions, numbered } from "./choices";
import { ComputerFacts, MemberButton, MemberName, shortened, Watchers } from "./people";
import { HUMAN, LEAST_SEATS, listSeats, playersOf, withNewSeat, withoutSeat, withPlayer } from "./settings";

const NO_SEAT = "";

interface Props {
  readonly room: Room;
  readonly settings: MatchSettings;
}

interface SeatProps extends Props {
  readonly number: number;
  readonly seat: SeatListing;
}

function mostSeatsOf({ room, settings }: Props): number {
  if (settings.mission) return readBriefing(room.state.briefing)?.mostPlayers ?? 0;
  const least = Math.max(...settings.seats.map(({ start }, number) => Math.max(start ?? 0, number) + 1));
  return room.catalog?.maps.find(({ name }) => name === settings.map)?.seats ?? least;
}

function PlayerChoice({ room, settings, number, seat }: SeatProps) {
  if (settings.career) {
    const player = room.state.career?.summary?.players.find(({ key }) => key === room.reservationOf(number));
    return <bdi class="muted">{player ? nameOfPlayer(player) : "Reserved"}</bdi>;
  }
  if (!room.youMayEdit) return <bdi class={isHuman(seat) ? "muted" : "member"}>{nameOfSeat(seat)}</bdi>;
  const options: Option<string>[] = [[HUMAN, "Open seat"], ...computerOptions(room.catalog)];
  if (!options.some(([player]) => player === seat.player)) options.push([seat.player, nameOfSeat(seat)]);
  // People keep their seats by number, so one that comes before theirs has to stay.
  const isSpare = room.state.members.every((member) => (member.seat ?? -1) < number);
  if (isSpare && playersOf(settings).length > (settings.mission ? 1 : LEAST_SEATS))
    options.push([NO_SEAT, "Remove this seat"]);
  const change = (player: string) => {
    const value = player === NO_SEAT ? withoutSeat(settings, number) : withPlayer(settings, number, player);
    room.ask({ case: "setMatch", value });
  };
  return <Choice label="Player" value={seat.player} options={options} onChange={change} />;
}

function Readiness({ room, holder }: { room: Room; holder: Member }) {
  if (!holder.connected) return <span class="tag waiting">Away</span>;
  if (room.state.options?.start !== RoomOptions_Start.WHEN_READY) return null;
  return holder.ready ? <span class="tag live">Ready</span> : <span class="tag">Not ready</span>;
}

function OpenSeatButtons({ room, number }: { room: Room; number: number }) {
  const [reserving, setReserving] = useState(false);
  const reservedFor = room.reservationOf(number);
  const reserve = (key: string) => {
    room.ask({ case: "reserve", value: { seat: number, key: key.trim() } });
    setReserving(false);
  };
  if (room.state.settings?.career && reservedFor !== room.you?.key) return <span class="tag">Not here</span>;
  return (
    <>
      {room.youReferee && !room.state.settings?.career && (
        <button class="button" onClick={() => (reservedFor ? reserve("") : setReserving(true))}>
          {reservedFor ? "Free" : "Reserve"}
        </button>
      )}
      {(!reservedFor || reservedFor === room.you?.key) && (
        <button class="button" onClick={() => room.ask({ case: "sit", value: { seat: number } })}>
          Sit here
        </button>
      )}
      {reserving && (
        <Dialog title="Reserve this seat" onClose={() => setReserving(false)}>
          <div class="form">
            <p class="muted">
              People find their key at the foot of the home screen, and beside their name in a room.
            </p>
            <Prompt label="Key" action="Reserve" onSubmit={reserve} />
          </div>
        </Dialog>
      )}
    </>
  );
}

function Seat(props: SeatProps) {
  const { room, settings, number, seat } = props;
  const holder = room.holderOf(number);
  const reservedFor = room.reservationOf(number);
  const most = mostSeatsOf(props);
  const chooser = (label: string, field: SeatField, value: number, options: Option<number>[]) => (
    <Choice
      label={label}
      value={value}
      options={options}
      disabled={!room.youMayChoose(number, field)}
      onChange={(chosen) => room.ask({ case: "choose", value: { seat: number, [field]: chosen } })}
    />
  );
  return (
    <li class={room.you?.seat === number ? "seat own" : "seat"} aria-label={`Seat ${number}`}>
      <SeatBadge {...seat} />
      <div class="seat-player">
        {holder ? <MemberName room={room} member={holder} /> : <PlayerChoice {...props} />}
        <ComputerFacts seat={seat} />
        <BrainOptions room={room} settings={settings} number={number} />
        {reservedFor && !settings.career && (
          <div class="muted">
            Reserved for <code>{shortened(reservedFor)}</code>
          </div>
        )}
      </div>
      {!settings.mission && (
        <div class="seat-choices">
          {chooser(
            "Team",
            "team",
            seat.team,
            numbered(settings.seats.length, (team) => `${teamSymbol(team)} Team ${team}`),
          )}
          {chooser("Colour", "colour", seat.colour, numbered(Math.max(DISTINCT_COLOURS, most), colourName))}
          {chooser(
            "Start",
            "start",
            settings.seats[number]?.start ?? number,
            numbered(most, (start) => `Start ${start}`),
          )}
        </div>
      )}
      <div class="seat-state">
        {holder && <Readiness room={room} holder={holder} />}
        {holder && <MemberButton room={room} member={holder} />}
        {!holder && isHuman(seat) && <OpenSeatButtons room={room} number={number} />}
      </div>
    </li>
  );
}

export function SeatList(props: Props) {
  const { room, settings } = props;
  const computer = room.catalog?.computers[0]?.player;
  const isFull = playersOf(settings).length >= mostSeatsOf(props);
  const mayAdd = room.youMayEdit && !settings.career && !(settings.mission && isFull);
  const adder = (label: string, player: string) => (
    <button
      class="button"
      disabled={isFull}
      title={isFull ? "The map has no more starts" : undefined}
      onClick={() => room.ask({ case: "setMatch", value: withNewSeat(settings, player) })}
    >
      {label}
    </button>
  );
  return (
    <section class="card" aria-label="Seats">
      <header>
        <h2>Seats</h2>
        {mayAdd && adder("Add a seat", HUMAN)}
        {mayAdd && !settings.mission && computer && adder("Add a computer", computer)}
        {room.you?.seat !== undefined && (
          <button class="button" onClick={() => room.ask({ case: "sit", value: {} })}>
            Watch instead
          </button>
        )}
      </header>
      <ul class="seat-list">
        {listSeats(settings)
          .filter((seat) => !isSide(seat))
          .map((seat, number) => (
            <Seat key={number} {...props} number={number} seat={seat} />
          ))}
      </ul>
      <Watchers room={room} />
    </section>
  );
}
