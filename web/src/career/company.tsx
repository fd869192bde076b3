// Who plays a career, and what may be done about that: inviting, dismissing, exporting and leaving.
import { useState } from "preact/hooks";

import { fileNameOf, saveFile } from "../app/files";
import { Dialog, Icon, SeatBadge } from "../app/widgets";
import { type CareerRequest, type Desk, isOngoing, nameOfPlayer } from "./desk";
import { hasFreePlace, InviteLink } from "./invite_link";

interface Question {
  readonly title: string;
  readonly warning: string;
  readonly request: CareerRequest;
}

export function Company({ desk, invitation }: { desk: Desk; invitation: string }) {
  const { id, name, players } = desk.summary;
  const [question, setQuestion] = useState<Question>();
  const leads = desk.place === players.findIndex(({ key }) => key);
  const alone = players.filter(({ key }) => key).length === 1;

  const exportFile = async () => {
    const answer = await desk.ask({ case: "exportFile", value: id });
    if (answer) saveFile(fileNameOf(name, "mcareer"), answer.file);
  };
  const leave: Question = {
    title: "Leave the career",
    warning: alone
      ? "You are its only player, so it will be deleted. Export it first to keep a copy."
      : "The others go on without you, and your crew becomes a wingmate. An invitation can bring you back.",
    request: { case: "leave", value: id },
  };
  const dismissal = (key: string, who: string): Question => ({
    title: `Dismiss ${who}`,
    warning: "Their crew becomes a wingmate, and the invitation that you have sent stops working.",
    request: { case: "dismiss", value: { id, key } },
  });
  const confirm = async ({ request }: Question) => {
    setQuestion(undefined);
    if ((await desk.ask(request)) && request.case === "leave") location.hash = "#/";
  };

  return (
    <section class="card form" aria-label="Players">
      <h2>Players</h2>
      <ul class="plain company">
        {players.map(
          (player, place) =>
            player.key && (
              <li key={place}>
                <SeatBadge colour={place} team={0} />
                <span class="member">
                  <bdi>{nameOfPlayer(player)}</bdi>{" "}
                  <span class="muted">{place === desk.place ? "you" : player.invited && "invited"}</span>
                </span>
                {leads && place !== desk.place && (
                  <button
                    class="button square quiet"
                    aria-label={`Dismiss ${nameOfPlayer(player)}`}
                    onClick={() => setQuestion(dismissal(player.key, nameOfPlayer(player)))}
                  >
                    <Icon name="close" />
                  </button>
                )}
              </li>
            ),
        )}
      </ul>
      {isOngoing(desk.summary) && hasFreePlace(desk) && (
        <>
          <p class="muted">Send friends this link. Until they come, wingmates drive their machines.</p>
          <InviteLink token={invitation} />
        </>
      )}
      <div class="actions">
        <button
          class="button"
          title="A file to keep, or to import on another server"
          onClick={() => void exportFile()}
        >
          Export
        </button>
        <button class="button" onClick={() => setQuestion(leave)}>
          {leave.title}
        </button>
      </div>
      {question && (
        <Dialog title={question.title} onClose={() => setQuestion(undefined)}>
          <div class="form">
            <p>{question.warning}</p>
            <button class="button grave" onClick={() => void confirm(question)}>
              {question.title}
            </button>
          </div>
        </Dialog>
      )}
    </section>
  );
}
