// How a room's people and computer players are shown, and what may be done about a person.
import { useState } from "preact/hooks";

import { KeyField } from "../app/copy_button";
import { Dialog, Icon } from "../app/widgets";
import { counted, durationOf } from "../app/wording";
import { type Member, Motion_Kind } from "../generated/protocol/v1/lobby_pb";
import type { SeatListing } from "../net/api";
import type { Request } from "../net/requests";
import type { Room } from "../net/room";

const DIGITS_SHOWN = 12;

export const shortened = (digest: string) => digest.slice(0, DIGITS_SHOWN);

export function MemberName({ room, member }: { room: Room; member: Member }) {
  const notes = [
    member.id === room.state.you && "you",
    member.owner && "owner",
    member.referee && "referee",
    member.rating !== undefined && `rated ${member.rating}`,
  ].filter(Boolean);
  return (
    <span class="member">
      <bdi>{member.name}</bdi> <span class="muted">{notes.join(" · ")}</span>
    </span>
  );
}

/** Exactly which brain it is, whether it plays fair, and why it was stopped. */
export function ComputerFacts({ seat, stopped }: { seat: SeatListing; stopped?: string }) {
  if (!seat.package && !seat.full_awareness && !stopped) return null;
  return (
    <div class="computer-facts">
      {seat.package && (
        <span class="muted" title={`SHA-256 ${seat.package.digest}`}>
          <bdi>{seat.package.id}</bdi> <bdi>{seat.package.version}</bdi> ·{" "}
          <code>{shortened(seat.package.digest)}</code>
        </span>
      )}
      {seat.full_awareness && <span class="trouble">Sees through the fog</span>}
      {stopped && (
        <span class="stopped">
          Stopped: <bdi>{stopped}</bdi>
        </span>
      )}
    </div>
  );
}

function measuresAgainst(room: Room, member: Member): [label: string, request: Request][] {
  if (member.id === room.state.you) return [];
  const measures: [string, Request][] = [];
  const needsVote = member.seat !== undefined && room.isInPlay;
  if (room.youPreside && !member.owner && !room.state.standing)
    measures.push(["Make owner", { case: "giveOwnership", value: member.id }]);
  if (member.referee) return measures;
  if (room.youReferee || (room.youPreside && !needsVote)) {
    measures.push(["Kick", { case: "kick", value: member.id }]);
  } else if (room.you?.seat !== undefined && (member.seat === undefined || room.players.length > 2)) {
    // Between two players it could not pass.
    measures.push([
      "Call a vote to kick",
      { case: "callVote", value: { kind: Motion_Kind.KICK, member: member.id } },
    ]);
  }
  return measures;
}

export function MemberButton({ room, member }: { room: Room; member: Member }) {
  const [open, setOpen] = useState(false);
  const take = (request: Request) => {
    room.ask(request);
    setOpen(false);
  };
  return (
    <>
      <button class="button square quiet" aria-label={`About ${member.name}`} onClick={() => setOpen(true)}>
        <Icon name="more" />
      </button>
      {open && (
        <Dialog title={member.name} onClose={() => setOpen(false)}>
          <div class="form">
            <p>
              {member.rating === undefined ? "No rating yet." : `Rated ${member.rating}.`}{" "}
              {member.seat !== undefined &&
                room.isInPlay &&
                `${counted(member.pausesLeft, "pause")} left, of ${durationOf(member.pauseSecondsLeft)} in all.`}
            </p>
            <span class="caption">{member.id === room.state.you ? "Your key" : "Key"}</span>
            <KeyField fingerprint={member.key} />
            <div class="actions">
              {measuresAgainst(room, member).map(([label, request]) => (
                <button key={label} class="button" onClick={() => take(request)}>
                  {label}
                </button>
              ))}
            </div>
          </div>
        </Dialog>
      )}
    </>
  );
}

export function Watchers({ room }: { room: Room }) {
  const named = room.state.members.filter((member) => member.seat === undefined);
  const others = room.state.watchers - named.length;
  if (named.length === 0 && others <= 0) return null;
  return (
    <ul class="watchers" aria-label="Watchers">
      <li class="caption">Watching</li>
      {named.map((member) => (
        <li key={member.id}>
          <MemberName room={room} member={member} /> <MemberButton room={room} member={member} />
        </li>
      ))}
      {others > 0 && <li class="muted">{named.length > 0 ? `and ${others} more` : others}</li>}
    </ul>
  );
}
