import {
  type CareerDetails,
  CareerDetails_Node_Kind as Kind,
} from "../generated/games/frontline/v1/campaign_pb";
import { Story } from "../mission/parts";

/** The campaign's victory or defeat. Nothing while it goes on. */
export function CampaignEnding({ details }: { details: CareerDetails }) {
  const ending = details.nodes.find(({ name, kind }) => name === details.node && kind !== Kind.MISSIONS);
  if (!ending) return null;
  const won = ending.kind === Kind.VICTORY;
  return (
    <section class={`sheet ending ${won ? "good" : "bad"}`} aria-label="The campaign's end">
      <p class="caption">The campaign is {won ? "won" : "lost"}</p>
      <h2>{ending.title}</h2>
      <Story paragraphs={ending.story} />
    </section>
  );
}
