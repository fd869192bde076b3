import { useEffect, useState } from "preact/hooks";

import { LinkField } from "../app/copy_button";
import { addressOf } from "../app/routes";
import type { Desk } from "./desk";

export const hasFreePlace = ({ summary: { players, progress } }: Desk) =>
  players.filter(({ key }) => key).length < (progress?.places ?? 0);

export function InviteLink({ token }: { token: string }) {
  return <LinkField label="Invitation" address={addressOf({ screen: "invitation", token })} />;
}

/** A room's state does not have the invitation, which is for the career's players alone. */
export function useInvitation(desk: Desk | undefined): string | undefined {
  const [token, setToken] = useState<string>();
  const wanted = desk?.place !== undefined && hasFreePlace(desk);
  // It is renewed when a player is dismissed.
  const players = desk?.summary.players.map(({ key }) => key).join();
  useEffect(() => {
    if (wanted)
      void desk.ask({ case: "show", value: desk.summary.id }).then((shown) => setToken(shown?.invitation));
  }, [wanted, players]);
  return wanted ? token : undefined;
}
