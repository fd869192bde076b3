// The page's own addresses, which are all after the `#`.
export interface LinkOptions {
  readonly tick?: number;
  readonly team?: number;
  readonly clean?: boolean;
  readonly hideResult?: boolean;
}

export type Route =
  | { readonly screen: "home" }
  | { readonly screen: "career"; readonly id: string }
  | { readonly screen: "invitation"; readonly token: string }
  | { readonly screen: "watch" | "play"; readonly room: string; readonly options: LinkOptions }
  | { readonly screen: "replay"; readonly id: string; readonly options: LinkOptions };

export const HOME: Route = { screen: "home" };

function wholeNumber(text: string | null): number | undefined {
  return text !== null && /^\d{1,9}$/.test(text) ? Number(text) : undefined;
}

export function parseOptions(hash: string): LinkOptions {
  const query = new URLSearchParams(/\?(.*)/.exec(hash)?.[1]);
  return {
    tick: wholeNumber(query.get("tick")),
    team: wholeNumber(query.get("team")),
    clean: query.get("clean") === "1",
    hideResult: query.get("hide-result") === "1",
  };
}

/** Whatever is not understood leads home. */
export function parseRoute(hash: string): Route {
  const [, screen, encoded] = /^#\/(watch|play|replay|career|invitation)\/([^?]+)/.exec(hash) ?? [];
  if (!encoded) return HOME;
  let name: string;
  try {
    name = decodeURIComponent(encoded);
  } catch {
    return HOME;
  }
  if (screen === "career") return { screen, id: name };
  if (screen === "invitation") return { screen, token: name };
  const options = parseOptions(hash);
  if (screen === "replay") return { screen, id: name, options };
  return { screen: screen === "play" ? "play" : "watch", room: name, options };
}

export function hashOf(route: Route): string {
  if (route.screen === "home") return "#/";
  if (route.screen === "career") return `#/career/${encodeURIComponent(route.id)}`;
  if (route.screen === "invitation") return `#/invitation/${encodeURIComponent(route.token)}`;
  const { tick, team, clean, hideResult } = route.options;
  const query = new URLSearchParams();
  if (tick !== undefined) query.set("tick", String(Math.floor(tick)));
  if (team !== undefined) query.set("team", String(team));
  if (clean) query.set("clean", "1");
  if (hideResult) query.set("hide-result", "1");
  const name = encodeURIComponent(route.screen === "replay" ? route.id : route.room);
  return `#/${route.screen}/${name}?${query.toString()}`.replace(/\?$/, "");
}

export function addressOf(route: Route): string {
  return new URL(hashOf(route), location.href).href;
}
