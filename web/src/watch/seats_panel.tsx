// Who holds each seat, and how they are connected.
import { SeatBadge } from "../app/widgets";
import { isHuman, isSide, namesOfSeats, TICKS_PER_SECOND } from "../app/wording";
import { Presence, SeatLink_Sync } from "../generated/protocol/v1/match_pb";
import { ComputerFacts, MemberButton, MemberName, Watchers } from "../lobby/people";
import { MotionButtons } from "../lobby/proceedings";
import type { MatchOutline, Session } from "./session";

interface Condition {
  readonly trouble?: string;
  readonly pingMs?: number;
}

export function conditionOf(session: Session, match: MatchOutline, seat: number): Condition {
  const moment = session.reel.current;
  if (isSide(match.seats[seat]!)) return {};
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
  const { room, ending, options, finished } = session;
  const spoils = options.hideResult && !finished;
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
            const holder = room?.holderOf(seat);
            const usual = !isHuman(listing) ? "playing" : pingMs === undefined ? "present" : "in sync";
            return (
              <tr key={seat}>
                <th>
                  <SeatBadge {...listing} />{" "}
                  {room && holder ? <MemberName room={room} member={holder} /> : <bdi>{names[seat]}</bdi>}
                  <ComputerFacts
                    seat={listing}
                    stopped={spoils ? undefined : (listing.stopped ?? ending?.standing?.seats[seat]?.stopped)}
                  />
                </th>
                <td>{pingMs === undefined ? "–" : `${pingMs} ms`}</td>
                <td class={trouble ? "trouble" : "muted"}>{trouble ?? usual}</td>
                {room && <td>{holder && <MemberButton room={room} member={holder} />}</td>}
              </tr>
            );
          })}
        </tbody>
      </table>
      {room && <Watchers room={room} />}
      {room && <MotionButtons room={room} />}
    </section>
  );
}
