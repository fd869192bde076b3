// What the page has to say of a match that is not Frontline's.
import { type MatchListing, replayAddress, type Site } from "../net/api";
import { HomeButton, Notice } from "./widgets";

interface Props {
  readonly site: Site;
  readonly match: MatchListing;
}

export function OtherGame({ site, match }: Props) {
  const { game } = match;
  const over = match.state === "over";
  return (
    <Notice title={`A match of ${game}`}>
      <p>
        This page shows only Frontline. {over ? "Open the replay" : "Join or watch the room"} in{" "}
        <bdi>{game}</bdi> itself.
      </p>
      <div class="actions">
        {over && (
          <a class="button primary" href={replayAddress(match.match_id)} download>
            Download the replay
          </a>
        )}
        {site.mode === "serve" && <HomeButton />}
      </div>
    </Notice>
  );
}
