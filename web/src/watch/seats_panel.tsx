// Who holds each seat, and how they are connected.
import { SeatBadge } from "../app/widgets";
import { isHuman, namesOfSeats, TICKS_PER_SECOND } from "../app/wording";
import { Presence, SeatLink_Sync } from "../generated/protocol/v1/match_pb";
import type { MatchOutline, Session } from "./session";

interface Condition {
  readonly trouble?: string;
  readonly pingMs?: number;
}

export function conditionOf(session: Session, match: MatchOutline, seat: number): Condition {
  const moment = session.reel.current;
  if (moment?.view.seat(seat)?.defeated) return { trouble: "defeated" };
  if (!isHuman(match.seats[seat]!) || session.finished) return {};
  if (moment?.presence[seat] === Presence.STAND_IN) return { trouble: "away, computer plays" };
  if (moment?.presence[seat] === Presence.AWAY) return { trouble: "away" };

  // The links are of the present, and say nothing of a rewound picture.
  const link = session.playback ? undefined : session.client?.seatLinks[seat];
  if (!link) return {};
  if (link.sync === SeatLink_Sync.NO_LINK) return { trouble: "no link" };
  if (link.sync === SeatLink_Sync.LOADING) return { trouble: "loading", pingMs: link.pingMs };
  if (link.sync === SeatLink_Sync.REPAIRING) return { trouble: "out of sync", pingMs: link.pingMs };
  // A page reports its tick twice a second, so up to a second means nothing.
  const secondsBehind = Math.floor(link.ticksBehind / TICKS_PER_SECOND);
  return { trouble: secondsBehind > 1 ? `${secondsBehind} s behind` : undefined, pingMs: link.pingMs };
}

export function SeatsPanel({ session, match }: { session: Session; match: MatchOutline }) {
  const names = namesOfSeats(match.seats);
  return (
    <section class="panel side-panel seats" aria-label="Players">
      <table class="table">
        <thead>
          <tr class="caption">
            <th>Player</th>
            <th>Ping</th>
            <th>State</th>
          </tr>
        </thead>
        <tbody>
          {match.seats.map((listing, seat) => {
            const { trouble, pingMs } = conditionOf(session, match, seat);
            const usual = !isHuman(listing) ? "playing" : pingMs === undefined ? "present" : "in sync";
            return (
              <tr key={seat}>
                <th>
                  <SeatBadge seat={seat} team={listing.team} /> <bdi>{names[seat]}</bdi>
                </th>
                <td>{pingMs === undefined ? "–" : `${pingMs} ms`}</td>
                <td class={trouble ? "trouble" : "muted"}>{trouble ?? usual}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </section>
  );
}
