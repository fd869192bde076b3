// One match in a list of the home screen.
import { type MatchListing, replayAddress } from "../net/api";
import { seatNameIn } from "../net/identity";
import { CopyButton } from "./copy_button";
import { addressOf, hashOf, type Route } from "./routes";
import { SeatBadge } from "./widgets";
import { capitalised, clockOf, counted, namesOfSeats, nameOfTeam } from "./wording";

const MOST_SEATS_NAMED = 4;
const STATE_LABELS = { waiting: "Open", live: "Live", over: "Replay" };

function resultOf({ winner, ending, seats }: MatchListing): string {
  if (winner !== null) return `${nameOfTeam(seats, winner)} won`;
  return ending === "decided" ? "Draw" : "Undecided";
}

function detailsOf(match: MatchListing, hideResult: boolean): string[] {
  const details = [capitalised(match.map)];
  if (match.room) details.push(match.room);
  if (match.state === "over") {
    const style = { dateStyle: "medium", timeStyle: "short" } as const;
    if (match.started_at) details.push(new Date(match.started_at).toLocaleString(undefined, style));
    if (!hideResult) details.push(clockOf(match.ticks ?? 0), resultOf(match));
    return details;
  }
  if (match.open_seats) details.push(counted(match.open_seats, "open seat"));
  else details.push(clockOf(match.ticks ?? 0));
  if (match.watchers) details.push(counted(match.watchers, "watcher"));
  if (match.delay_s) details.push(`${match.delay_s} s delay`);
  return details;
}

export function MatchRow({ match, hideResult }: { match: MatchListing; hideResult: boolean }) {
  const room = match.room ?? "";
  const over = match.state === "over";
  const watch: Route = over
    ? { screen: "replay", id: match.id, options: { hideResult } }
    : { screen: "watch", room, options: {} };
  const play: Route = { screen: "play", room, options: {} };
  const isOpen = match.state === "waiting" && Boolean(match.open_seats);
  const seatName = seatNameIn(room);
  const isOwn = match.state === "live" && match.seats.some((seat) => seat.name === seatName);
  const names = namesOfSeats(match.seats);

  return (
    <li class="match-row">
      <span class={`tag ${match.state}`}>{STATE_LABELS[match.state]}</span>
      <div class="match-row-text">
        <div class="match-row-seats">
          {match.seats.slice(0, MOST_SEATS_NAMED).map(({ team }, seat) => (
            <span key={seat}>
              <SeatBadge seat={seat} team={team} /> <bdi>{names[seat]}</bdi>
            </span>
          ))}
          {names.length > MOST_SEATS_NAMED && (
            <span class="muted">and {names.length - MOST_SEATS_NAMED} more</span>
          )}
        </div>
        <div class="muted">{detailsOf(match, hideResult).join(" · ")}</div>
      </div>
      <div class="actions">
        {(isOpen || isOwn) && (
          <a class="button primary" href={hashOf(play)}>
            {isOwn ? "Return" : "Join"}
          </a>
        )}
        <a class={isOpen || isOwn || over ? "button" : "button primary"} href={hashOf(watch)}>
          Watch
        </a>
        {over && (
          <a class="button" href={replayAddress(match.id)} download>
            Download
          </a>
        )}
        <CopyButton address={addressOf(isOpen ? play : watch)} />
      </div>
    </li>
  );
}
