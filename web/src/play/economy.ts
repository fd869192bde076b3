// How a resource stands.
import type { Account } from "../records";

export type Supply = "steady" | "draining" | "short" | "full";

/** A stock that would last for less than this is worth a warning. */
const WARNING_SECONDS = 10;

export function supplyOf({ stock, income, demand, storage }: Account): Supply {
  const deficit = demand - income;
  if (deficit <= 0) return storage > 0 && stock >= storage && income > demand ? "full" : "steady";
  if (stock < Math.max(1, deficit / 2)) return "short";
  return stock < deficit * WARNING_SECONDS ? "draining" : "steady";
}

/** The share of full speed at which work goes on while the resource is short. */
export function paceOf({ income, demand }: Account): number {
  return demand > income ? income / demand : 1;
}
