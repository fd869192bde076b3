// What a room does about its match once that is launched: loading, pauses and votes.
import "./proceedings.css";

import { SeatBadge } from "../app/widgets";
import { counted, durationOf } from "../app/wording";
import { type Motion, Motion_Kind, Phase } from "../generated/protocol/v1/lobby_pb";
import type { Room } from "../net/room";
import { listSeats } from "./settings";

const nameOf = (room: Room, id: number) => room.member(id)?.name ?? "somebody";

export function togglePause(room: Room): void {
  room.ask({ case: "pause", value: room.state.phase !== Phase.PAUSED });
}

/** Who has loaded, and how long the others have. */
export function LoadingList({ room }: { room: Room }) {
  const { settings, msLeft } = room.state;
  return (
    <>
      <ul class="loading-list" aria-label="Loading">
        {(settings ? listSeats(settings) : []).map((seat, number) => {
          const holder = room.holderOf(number);
          return (
            holder && (
              <li key={number}>
                <SeatBadge {...seat} /> <bdi>{holder.name}</bdi>
                <span class={holder.loaded ? "tag live" : "tag"}>{holder.loaded ? "Loaded" : "Loading"}</span>
              </li>
            )
          );
        })}
      </ul>
      {msLeft > 0 && <p class="muted">The wait ends in {room.secondsLeft()} s at the latest.</p>}
    </>
  );
}

export function PauseButton({ room }: { room: Room }) {
  const { you } = room;
  if (!you || !room.youTakePart || !room.isInPlay) return null;
  const budget = `${counted(you.pausesLeft, "pause")} left, of ${durationOf(you.pauseSecondsLeft)} in all`;
  return (
    <button
      class="button"
      aria-label="Pause the match"
      title={room.youPauseFreely ? undefined : budget}
      disabled={room.state.phase === Phase.PAUSED}
      onClick={() => togglePause(room)}
    >
      Pause {!room.youPauseFreely && <span class="muted">{you.pausesLeft}</span>}
    </button>
  );
}

export function PauseBanner({ room }: { room: Room }) {
  const { phase, pausedBy, msLeft, you, vote, options } = room.state;
  if (phase === Phase.RESUMING) {
    return (
      <section class="panel proceeding" role="status" aria-label="Pause">
        <strong>Resuming in {room.secondsLeft()}</strong>
      </section>
    );
  }
  if (phase !== Phase.PAUSED) return null;
  const plays = room.you?.seat !== undefined;
  const pauser = room.member(pausedBy);
  // A pause with no deadline is its maker's to end, or any player's once they have gone.
  const isFree = msLeft === 0;
  const mayResume = room.youReferee || pausedBy === you || (plays && isFree && !pauser?.connected);
  const notes = [
    msLeft > 0 && `${durationOf(room.secondsLeft())} left`,
    plays && (options?.refuseOrdersInPause ? "orders are refused" : "orders wait"),
  ];
  return (
    <section class="panel proceeding" role="status" aria-label="Pause">
      <p>
        <strong>
          Paused by <bdi>{pausedBy ? nameOf(room, pausedBy) : "a vote"}</bdi>
        </strong>{" "}
        <span class="muted">{notes.filter(Boolean).join(" · ")}</span>
      </p>
      {mayResume && (
        <button class="button primary" onClick={() => togglePause(room)}>
          Resume
        </button>
      )}
      {!mayResume && plays && !isFree && !vote && (
        <MotionButton room={room} kind={Motion_Kind.PAUSE} label="Vote to resume" />
      )}
    </section>
  );
}

function MotionButton({ room, kind, label }: { room: Room; kind: Motion_Kind; label: string }) {
  return (
    <button
      class="button"
      disabled={room.state.vote !== undefined}
      onClick={() => room.ask({ case: "callVote", value: { kind } })}
    >
      {label}
    </button>
  );
}

export function MotionButtons({ room }: { room: Room }) {
  const seat = room.you?.seat;
  if (seat === undefined || !room.isInPlay) return null;
  // A vote among one is carried at once, and Resign at least asks first.
  const seats = room.state.settings?.seats ?? [];
  const hasMates = seats.some(
    ({ team }, other) => other !== seat && team === seats[seat]?.team && room.holderOf(other),
  );
  return (
    <div class="actions motions">
      {!room.isPaused && !room.youPauseFreely && (
        <MotionButton room={room} kind={Motion_Kind.PAUSE} label="Vote to pause" />
      )}
      {hasMates && <MotionButton room={room} kind={Motion_Kind.SURRENDER} label="Vote to surrender" />}
    </div>
  );
}

function questionOf(room: Room, { kind, member }: Motion): string {
  if (kind === Motion_Kind.KICK) return `Kick ${nameOf(room, member)}?`;
  if (kind === Motion_Kind.SURRENDER) return "Surrender?";
  return room.isPaused ? "Resume?" : "Pause?";
}

export function VoteBanner({ room }: { room: Room }) {
  const { vote, you } = room.state;
  if (!vote?.motion) return null;
  const hasVote = vote.electorate.includes(you) && ![...vote.inFavour, ...vote.against].includes(you);
  return (
    <section class="panel proceeding" role="status" aria-label="Vote">
      <p>
        <strong>
          <bdi>{questionOf(room, vote.motion)}</bdi>
        </strong>{" "}
        <span class="muted">
          <bdi>{nameOf(room, vote.caller)}</bdi> asks · {vote.inFavour.length} of {vote.needed} needed ·{" "}
          {room.secondsLeft(vote.msLeft)} s
        </span>
      </p>
      {hasVote && (
        <>
          <button class="button primary" onClick={() => room.ask({ case: "vote", value: true })}>
            Yes
          </button>
          <button class="button" onClick={() => room.ask({ case: "vote", value: false })}>
            No
          </button>
        </>
      )}
    </section>
  );
}
