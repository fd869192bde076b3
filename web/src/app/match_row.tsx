// One match in a list of the home screen.
import { type Catalog, Phase, type RoomSummary } from "../generated/protocol/v1/lobby_pb";
import { type MatchListing, replayAddress } from "../net/api";
import { seatNameIn } from "../net/identity";
import { CopyButton } from "./copy_button";
import { addressOf, hashOf, type Route } from "./routes";
import { Icon, SeatBadge } from "./widgets";
import { capitalised, clockOf, counted, durationOf, isSide, namesOfSeats, nameOfTeam } from "./wording";

const MOST_SEATS_NAMED = 4;
const STATE_LABELS = { waiting: "Open", live: "Live", over: "Replay" };
const PHASE_LABELS: Partial<Record<Phase, string>> = {
  [Phase.COUNTDOWN]: "Starting",
  [Phase.LOADING]: "Loading",
  [Phase.PAUSED]: "Paused",
};

function resultOf({ winner, ending, seats, mission }: MatchListing): string {
  if (mission && ending === "decided") return winner === seats[0]?.team ? "Accomplished" : "Failed";
  if (winner !== null) return `${nameOfTeam(seats, winner)} won`;
  if (ending === "disputed") return "Disputed";
  return ending === "decided" ? "Draw" : "Undecided";
}

function subjectOf(
  { game, terms, mission, has_career, map }: MatchListing,
  catalog: Catalog | undefined,
): string {
  if (terms) return game;
  if (!mission) return capitalised(map);
  const title = catalog?.missions.find(({ name }) => name === mission)?.title ?? mission;
  return `${has_career ? "Campaign" : "Mission"}: ${title}`;
}

function lengthOf({ terms, ticks }: MatchListing): string {
  return terms ? durationOf(Math.floor(((ticks ?? 0) * terms.tick_us) / 1e6)) : clockOf(ticks ?? 0);
}

function detailsOf({ match, catalog, hideResult }: Props): string[] {
  const details = [subjectOf(match, catalog)];
  if (match.room && !match.has_career) details.push(match.room);
  if (match.state === "over") {
    const style = { dateStyle: "medium", timeStyle: "short" } as const;
    if (match.started_at) details.push(new Date(match.started_at).toLocaleString(undefined, style));
    if (!hideResult) details.push(lengthOf(match), resultOf(match));
    return details;
  }
  if (match.open_seats && !match.has_career) details.push(counted(match.open_seats, "open seat"));
  else if (match.state === "live") details.push(lengthOf(match));
  if (match.watchers) details.push(counted(match.watchers, "watcher"));
  if (match.delay_s) details.push(`${match.delay_s} s delay`);
  return details;
}

interface Props {
  readonly match: MatchListing;
  /** What the directory says of its room. */
  readonly summary: RoomSummary | undefined;
  readonly catalog: Catalog | undefined;
  readonly hideResult: boolean;
}

export function MatchRow(props: Props) {
  const { match, summary, hideResult } = props;
  const room = match.room ?? "";
  const over = match.state === "over";
  const watch: Route = over
    ? { screen: "replay", id: match.match_id, options: { hideResult } }
    : { screen: "watch", room, options: {} };
  const play: Route = { screen: "play", room, options: {} };
  const isOpen = match.state === "waiting" && Boolean(match.open_seats) && !match.has_career;
  const seatName = seatNameIn(room);
  const isOwn = !over && match.seats.some((seat) => seat.name === seatName);
  const seats = match.seats.filter((seat) => !isSide(seat));
  const names = namesOfSeats(seats);
  const download = over && (
    <a class="button" href={replayAddress(match.match_id)} download>
      Download
    </a>
  );

  return (
    <li class="match-row">
      <span class={`tag ${match.state}`}>
        {(summary && PHASE_LABELS[summary.phase]) ?? STATE_LABELS[match.state]}
      </span>
      <div class="match-row-text">
        <div class="match-row-seats">
          {seats.slice(0, MOST_SEATS_NAMED).map(({ team, colour }, seat) => (
            <span key={seat}>
              <SeatBadge colour={colour} team={team} /> <bdi>{names[seat]}</bdi>
            </span>
          ))}
          {names.length > MOST_SEATS_NAMED && (
            <span class="muted">and {names.length - MOST_SEATS_NAMED} more</span>
          )}
        </div>
        <div class="muted">
          {summary?.hasPassword && (
            <span class="locked">
              <Icon name="lock" /> Password ·{" "}
            </span>
          )}
          {detailsOf(props).join(" · ")}
        </div>
      </div>
      {match.terms ? (
        <div class="actions">
          <span class="muted elsewhere">Watched in its own game</span>
          {download}
        </div>
      ) : (
        <div class="actions">
          {(isOpen || isOwn) && (
            <a class="button primary" href={hashOf(play)}>
              {isOwn ? "Return" : "Join"}
            </a>
          )}
          <a class={isOpen || isOwn || over ? "button" : "button primary"} href={hashOf(watch)}>
            Watch
          </a>
          {download}
          <CopyButton text={addressOf(isOpen ? play : watch)} />
        </div>
      )}
    </li>
  );
}
