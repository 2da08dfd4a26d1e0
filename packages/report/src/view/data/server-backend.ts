import { type Backend, type Overview, PAGE_SIZE, type Trend } from "./backend";

const GROUPS_SHOWN = 200;

/** The browser asks for the server's token, where there is one, and sends it with each request. */
export function serverBackend(): Backend {
  // Not `location.href`: fetch refuses a URL that holds credentials.
  const base = new URL(".", location.origin + location.pathname);

  async function request(path: string, init?: RequestInit): Promise<Response> {
    const response = await fetch(new URL(`api/${path}`, base), init).catch(() => {
      throw new Error("The server does not answer. Is `faultpath serve` still running?");
    });
    if (response.ok) return response;
    if (response.status === 401)
      throw new Error("This server needs its token. Reload the page, and give it as the password.");
    const body = await response.json().catch(() => undefined);
    throw new Error(body?.error?.message ?? `The server answered ${response.status}.`);
  }
  const json = async <T>(path: string, init?: RequestInit): Promise<T> => (await request(path, init)).json();
  const text = async (path: string) => (await request(path)).text();
  const runPath = (key: string) => `runs/${encodeURIComponent(key)}`;

  return {
    async overview(since) {
      const range = since === undefined ? "" : `since=${since}`;
      const [groups, trend] = await Promise.all([
        json<Overview>(`groups?limit=${GROUPS_SHOWN}&${range}`),
        json<Trend>(`trends?${range}`),
      ]);
      return { ...groups, trend };
    },
    runs: (query) => json(`runs?${new URLSearchParams({ ...query, limit: String(PAGE_SIZE) })}`),
    run: (key) => json(runPath(key)),
    atlas: () => json("atlas"),
    mark: (key, judgement) =>
      json(`${runPath(key)}/mark`, {
        method: "PUT",
        headers: { "content-type": "application/json" },
        body: JSON.stringify(judgement),
      }),
    unmark: async (key) => void (await request(`${runPath(key)}/mark`, { method: "DELETE" })),
    labels: () => text("labels"),
    server: {
      url: base.href,
      upload: (file) =>
        json(`runs?${new URLSearchParams({ source: file.name })}`, {
          method: "POST",
          headers: { "content-type": "application/octet-stream" },
          body: file,
        }),
      markedRuns: () => text("labels/runs"),
    },
  };
}
