// The legend of the war map: what each team holds, and the tasks of each seat that the view shows.
import { SeatBadge } from "../app/widgets";
import { counted, nameOfTeam, teamsOf } from "../app/wording";
import { ENGAGED, titleOfTask } from "../play";
import type { Task, View } from "../records";
import type { MatchOutline } from "./session";

function tally(words: readonly string[]): [word: string, count: number][] {
  const counts = new Map<string, number>();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return [...counts].sort();
}

function Tasks({ tasks }: { tasks: readonly Task[] }) {
  return (
    <>
      {tally(tasks.map(({ kind }) => titleOfTask(kind))).map(([title, count]) => {
        const engaged = tasks.flatMap(
          (task) => (titleOfTask(task.kind) === title && ENGAGED[task.engagement]) || [],
        );
        return (
          <tr key={title}>
            <th class="muted">
              {count} × {title}
            </th>
            <td class="trouble">
              {tally(engaged).map(([doing, count]) => (
                <div key={doing}>
                  {count} {doing}
                </div>
              ))}
            </td>
          </tr>
        );
      })}
    </>
  );
}

export function WarPanel({ view, match: { seats } }: { view: View; match: MatchOutline }) {
  return (
    <section class="panel side-panel" aria-label="War map">
      <table class="table war">
        {teamsOf(seats).map((team) => (
          <tbody key={team}>
            <tr>
              <th>
                <SeatBadge {...seats.find((seat) => seat.team === team)!} />{" "}
                <bdi>{nameOfTeam(seats, team)}</bdi>
              </th>
              <td>{counted(view.sectors.filter((sector) => sector.team === team).length, "sector")}</td>
            </tr>
            <Tasks tasks={view.tasks.filter(({ id }) => seats[view.unit(id)?.seat ?? -1]?.team === team)} />
          </tbody>
        ))}
      </table>
    </section>
  );
}
