// Metal and energy: what is stored, what comes in and what is asked for.
import { capitalised } from "../../app/wording";
import type { Account, SeatRow } from "../../records";
import { paceOf, supplyOf } from "../economy";
import { percent, rate, whole } from "../wording";
import { Bar, type Resource, ResourceIcon } from "./parts";

const REMEDIES = { metal: "add extractors", energy: "add power plants" };
const NOTES = { steady: "", full: "Full", draining: "▼ Running low" };

function Gauge({ resource, account }: { resource: Resource; account: Account }) {
  const supply = supplyOf(account);
  return (
    <div class={`panel play-gauge ${supply}`} role="group" aria-label={capitalised(resource)}>
      <div class="play-line">
        <ResourceIcon resource={resource} />
        <span class="caption">{resource}</span>
        <span class="play-end">
          <b>{whole(account.stock)}</b> <span class="muted">/ {whole(account.storage)}</span>
        </span>
      </div>
      <Bar share={account.stock / account.storage} kind={resource} />
      <div class="play-line">
        <span class="play-income" title="Income, a second">
          +{rate(account.income)}
        </span>
        <span class="play-demand" title="Demand, a second">
          −{rate(account.demand)}
        </span>
        <span class="play-end play-note">
          {supply === "short" ? `Work at ${percent(paceOf(account))}` : NOTES[supply]}
        </span>
      </div>
      {supply === "short" && (
        <div class="play-shortage" role="alert">
          ⚠ Shortage: {REMEDIES[resource]}
        </div>
      )}
    </div>
  );
}

export function ResourceBar({ seat }: { seat: SeatRow }) {
  return (
    <>
      <Gauge resource="metal" account={seat.metal} />
      <Gauge resource="energy" account={seat.energy} />
    </>
  );
}
