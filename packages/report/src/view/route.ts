import { useEffect, useState } from "preact/hooks";

export type Page = "failures" | "runs" | "run" | "atlas";

export interface Route {
  page: string;
  params: Record<string, string>;
}

/** All state that is worth a link lives after the `#`, which works for a file too. */
export function href(page: Page, params: Record<string, string | null | undefined> = {}): string {
  const given = Object.entries(params).filter((entry): entry is [string, string] => typeof entry[1] === "string");
  return `#/${page}${given.length > 0 ? `?${new URLSearchParams(given)}` : ""}`;
}

export function useRoute(home: string): Route {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const update = () => setHash(location.hash);
    addEventListener("hashchange", update);
    update();
    return () => removeEventListener("hashchange", update);
  }, []);
  const [page = "", query] = (hash.length > 2 ? hash : home).slice(2).split("?");
  return { page, params: Object.fromEntries(new URLSearchParams(query)) };
}
