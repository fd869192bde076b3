// Where a friend's link leads. It takes no place until it is asked to, since it may open in the wrong browser.
import { useState } from "preact/hooks";

import { useTitle } from "../app/hooks";
import { enterCareerRoom } from "../app/new_match";
import { hashOf } from "../app/routes";
import { HomeButton, NameField, Notice } from "../app/widgets";
import { asSentence } from "../app/wording";
import type { LobbyClient } from "../net/lobby_client";
import { careerRequest } from "./desk";

export function InvitationScreen({ lobby, token }: { lobby: LobbyClient; token: string }) {
  const [refusal, setRefusal] = useState("");
  useTitle("Invitation");
  const accept = async () => {
    lobby.takeOwnName();
    const answer = await lobby.ask(careerRequest({ case: "accept", value: token }));
    setRefusal(answer.refusal);
    const summary = answer.career?.career?.summary;
    if (summary?.room) enterCareerRoom(summary);
    else if (summary) location.replace(hashOf({ screen: "career", id: summary.id }));
  };
  return (
    <Notice title="You are invited to a campaign">
      <p class="muted">
        You get a machine of your own beside your friends'. Your place is kept for this browser, so accept in
        the one that you will play in.
      </p>
      <NameField />
      <p class="trouble">{asSentence(refusal)}</p>
      <div class="actions">
        <button class="button primary" onClick={() => void accept()}>
          Join the campaign
        </button>
        <HomeButton />
      </div>
    </Notice>
  );
}
