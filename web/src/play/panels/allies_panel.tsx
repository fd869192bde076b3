// Alliances with other teams, and gifts to friends.
import { SeatBadge } from "../../app/widgets";
import { hasOffered } from "../../records";
import type { Controller } from "../controller";
import type { Command } from "../orders";
import { idsOf } from "../selection";
import { relationTo } from "../situation";
import { ResourceIcon } from "./parts";

const GIFTS = [
  ["metal", 100],
  ["energy", 500],
] as const;

/** Those who are still in the match. In a mission, only the other players: its sides make no treaties. */
export function othersOf({ context: { view, seat: own } }: Controller): number[] {
  return view.legend.seats.flatMap(({ side }, seat) =>
    seat === own || side || view.seat(seat)?.defeated ? [] : [seat],
  );
}

function Other({ controller, seat }: { controller: Controller; seat: number }) {
  const { context, commanded, dispatch } = controller;
  const { offers } = context.view;
  const [ours, theirs] = [context.teams[context.seat]!, context.teams[seat]!];
  const offered = hasOffered(offers, ours, theirs);
  const invited = hasOffered(offers, theirs, ours);
  const send = (command: Command, units: readonly number[] = []) => dispatch.send([{ units, command }]);
  const [proposal, withdrawal] = invited
    ? ["Accept alliance", "End alliance"]
    : ["Offer alliance", "Withdraw offer"];
  return (
    <div class="play-line" role="group" aria-label={context.names[seat]}>
      <SeatBadge colour={context.colours[seat]!} team={theirs} />
      <bdi>{context.names[seat]}</bdi>
      <span class="play-end" />
      {relationTo(context, seat) === "ally" && (
        <>
          {GIFTS.map(([resource, amount]) => (
            <button
              class="button"
              key={resource}
              aria-label={`Give ${amount} ${resource}`}
              onClick={() => send({ verb: "give", toSeat: seat, [resource]: amount })}
            >
              Give {amount} <ResourceIcon resource={resource} />
            </button>
          ))}
          <button
            class="button"
            disabled={commanded.length === 0}
            onClick={() => send({ verb: "give", toSeat: seat }, idsOf(commanded))}
          >
            Give the selection
          </button>
        </>
      )}
      {ours !== theirs && (
        <button class="button" onClick={() => send({ verb: "ally", withSeat: seat, offered: !offered })}>
          {offered ? withdrawal : proposal}
        </button>
      )}
    </div>
  );
}

export function AlliesButton({ controller }: { controller: Controller }) {
  const { teams, seat, view } = controller.context;
  const isDuel = view.legend.seats.length <= 2 && !view.legend.mission;
  if (isDuel || othersOf(controller).length === 0) return null;
  const ours = teams[seat]!;
  const unanswered = view.offers.filter(
    ({ fromTeam, toTeam }) => toTeam === ours && !hasOffered(view.offers, ours, fromTeam),
  );
  return (
    <button
      class="button play-allies-button"
      aria-pressed={controller.menu === "allies"}
      onClick={() => controller.toggleMenu("allies")}
    >
      Allies
      {unanswered.length > 0 && <span class="play-count">{unanswered.length}</span>}
    </button>
  );
}

export function AlliesPanel({ controller }: { controller: Controller }) {
  const others = othersOf(controller);
  if (controller.menu !== "allies" || others.length === 0) return null;
  return (
    <section class="panel play-allies" aria-label="Allies">
      {others.map((seat) => (
        <Other key={seat} controller={controller} seat={seat} />
      ))}
    </section>
  );
}
