import { useEffect, useState } from "preact/hooks";

import { hashOf } from "../app/routes";
import { HomeButton, Icon, SeatBadge } from "../app/widgets";
import { clockOf, nameOfTeam, namesOfSeats } from "../app/wording";
import { deskIn, isOngoing } from "../career/desk";
import { Ending_Reason } from "../generated/protocol/v1/match_pb";
import { ComputerFacts } from "../lobby/people";
import { readResult } from "../mission/briefing";
import { Debriefing } from "../mission/debriefing";
import type { Site } from "../net/api";
import type { MatchOutline, Session } from "./session";

const UNDECIDED: Partial<Record<Ending_Reason, string>> = {
  [Ending_Reason.DECIDED]: "Draw",
  [Ending_Reason.TICK_LIMIT]: "Time is up",
  [Ending_Reason.ABANDONED]: "Abandoned",
  [Ending_Reason.STOPPED]: "Stopped",
  [Ending_Reason.NOT_RESUMABLE]: "Cut short",
};

interface Props {
  readonly site: Site;
  readonly session: Session;
  readonly match: MatchOutline;
  /** The room's next match follows by itself. */
  readonly goesOn: boolean;
  /** Joins whatever the room holds now. */
  readonly onRejoin: () => void;
}

function headlineOf({ ending, seat, reel }: Session, match: MatchOutline): string {
  if (!ending) return "The recording ends here";
  const winner = ending.standing?.winner;
  if (winner === undefined) return UNDECIDED[ending.reason] ?? "The match is over";
  if (seat === undefined) return `${nameOfTeam(match.seats, winner)} wins`;
  // The standing names one team, and its allies are those who are still undefeated.
  const won = match.seats[seat]?.team === winner || reel.current?.view.seat(seat)?.defeated === false;
  return won ? "Victory" : "Defeat";
}

function Tallies({ session, match }: Pick<Props, "session" | "match">) {
  const standing = session.ending?.standing;
  if (!standing) return null;
  const names = namesOfSeats(match.seats);
  return (
    <div class="tallies">
      <table class="table">
        <thead>
          <tr class="caption">
            <th>Player</th>
            <th>Built</th>
            <th>Kills</th>
            <th>Alive</th>
          </tr>
        </thead>
        <tbody>
          {match.seats.map(({ team, colour }, seat) => (
            <tr key={seat}>
              <th>
                <SeatBadge colour={colour} team={team} /> <bdi>{names[seat]}</bdi>{" "}
                {team === standing.winner && <span class="tag live">Won</span>}
                <ComputerFacts seat={match.seats[seat]!} stopped={standing.seats[seat]?.stopped} />
              </th>
              <td>{standing.seats[seat]?.unitsBuilt}</td>
              <td>{standing.seats[seat]?.kills}</td>
              <td>{standing.seats[seat]?.unitsAlive}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function rematchWords({ room, match, ending }: Session): [open: string, join: string] {
  if (room?.state.career && ending?.reason === Ending_Reason.DECIDED) return ["Next mission", "Next mission"];
  return match?.mission ? ["Play it again", "Play it again"] : ["Rematch", "Join the rematch"];
}

/** Whoever asks for a rematch goes there at once. The others first read the result. */
function RematchButton({ session, onRejoin }: Pick<Props, "session" | "onRejoin">) {
  const { room, client, seat, source } = session;
  const [open, join] = rematchWords(session);
  const [asked, setAsked] = useState(false);
  const isOpen = room?.state.rematchOpen ?? false;
  useEffect(() => {
    if (asked && isOpen) onRejoin();
  }, [asked, isOpen]);
  // A link by id leads to that match alone.
  if (!room || source.match) return null;
  const career = room.state.career?.summary;
  if (career && !isOngoing(career)) return null;
  if (isOpen) {
    return (
      <button class="button primary" onClick={onRejoin}>
        {seat === undefined ? "Watch the next match" : join}
      </button>
    );
  }
  if (!(room.youTakePart || room.youPreside) || !client?.canSay) return null;
  const ask = () => {
    setAsked(true);
    room.ask({ case: "rematch", value: true });
  };
  return (
    <button class="button primary" onClick={ask}>
      {open}
    </button>
  );
}

function WaysOn({ site, session, match, goesOn, onRejoin }: Props) {
  const served = site.mode === "serve";
  const desk = session.room && deskIn(session.room);
  return (
    <>
      {!goesOn && <RematchButton session={session} onRejoin={onRejoin} />}
      {session.canSeek ? (
        <button class="button" onClick={() => session.seek(0)}>
          {session.client ? "Watch the replay" : "Watch again"}
        </button>
      ) : (
        served && (
          <a class="button" href={hashOf({ screen: "replay", id: match.match_id, options: {} })}>
            Watch the replay
          </a>
        )
      )}
      {served && desk?.place !== undefined && (
        <a class="button" href={hashOf({ screen: "career", id: desk.summary.id })}>
          Back to base
        </a>
      )}
      {served && <HomeButton />}
    </>
  );
}

export function EndScreen(props: Props) {
  const { session, match, goesOn } = props;
  const [dismissed, setDismissed] = useState(false);
  const [hidden, setHidden] = useState(session.options.hideResult ?? false);
  if (dismissed) {
    return (
      <button class="button primary result-button" onClick={() => setDismissed(false)}>
        Result
      </button>
    );
  }

  const dismiss = (
    <button
      class="button square dismiss"
      aria-label="Look at the battlefield"
      onClick={() => setDismissed(true)}
    >
      <Icon name="close" />
    </button>
  );
  const result = match.mission && !hidden ? readResult(session.ending?.standing?.outcome) : undefined;
  if (result?.outcome) {
    return (
      <Debriefing
        title={session.title}
        result={result}
        briefing={session.briefing}
        room={session.room}
        dismiss={dismiss}
      >
        <WaysOn {...props} />
      </Debriefing>
    );
  }

  const rating = session.room?.you?.rating;
  const headline = hidden ? "The match is over" : headlineOf(session, match);
  const mood = headline === "Victory" ? "good" : headline === "Defeat" ? "bad" : "";
  return (
    <div class="veil light">
      <section class={`notice panel end-screen ${mood}`} role="status" aria-label="Result">
        {dismiss}
        <h2>{headline}</h2>
        <p class="muted">
          {session.title} · {clockOf(session.lastTick)}
        </p>
        {!hidden && <Tallies session={session} match={match} />}
        {rating !== undefined && session.seat !== undefined && <p>Your rating is {rating}.</p>}
        {session.room?.state.career && !result?.outcome && !hidden && (
          <p>The career is as it was before this mission.</p>
        )}
        {goesOn && <p class="muted">The next match follows in a moment.</p>}
        <div class="actions">
          {hidden && (
            <button class="button primary" onClick={() => setHidden(false)}>
              Show the result
            </button>
          )}
          <WaysOn {...props} />
        </div>
      </section>
    </div>
  );
}
