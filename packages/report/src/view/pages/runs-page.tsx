import { useEffect, useState } from "preact/hooks";
import { count, number, STATUSES } from "../../wording/phrases";
import { type Backend, type ListedRun, PAGE_SIZE, type RunQuery } from "../data/backend";
import { useLoaded } from "../data/use-loaded";
import { Progress, Select, StatusBadge, when } from "../parts/basics";
import { href } from "../route";

const STATUS_OPTIONS = { "": "Any status", ...Object.fromEntries(STATUSES.map((status) => [status, status])) };
const MARK_OPTIONS = { "": "Marked or not", none: "Not marked", right: "Marked right", wrong: "Marked wrong" };
const SORT_OPTIONS = { "": "Last received first", risk: "Riskiest first" };

export function RunsPage({ backend, query }: { backend: Backend; query: RunQuery }) {
  const loaded = useLoaded(() => backend.runs(query), href("runs", query));
  const link = (change: RunQuery) => href("runs", { ...query, offset: undefined, ...change });
  const go = (change: RunQuery) => location.assign(link(change));
  const [search, setSearch] = useState("");
  useEffect(() => setSearch(query.q ?? ""), [query.q]);
  const offset = Number(query.offset) || 0;
  useEffect(() => void scrollTo(0, 0), [offset]);
  const { total = 0, runs = [] } = loaded.data ?? {};
  return (
    <>
      <div class="heading">
        <h1>Runs</h1>
        <span class="muted">
          {loaded.data && count(total, "run")}
          {loaded.data &&
            backend.included !== undefined &&
            ` among the ${number(backend.included)} that this report holds`}
        </span>
        {query.root_cause && (
          <a class="chip" href={link({ root_cause: undefined, signature: undefined })} title="Remove this filter">
            {query.root_cause} {query.signature} ×
          </a>
        )}
        {query.since && (
          <a class="chip" href={link({ since: undefined })} title="Remove this filter">
            since {when(Number(query.since))} ×
          </a>
        )}
      </div>
      <div class="filters">
        <input
          type="search"
          aria-label="Search"
          placeholder="Search ids, failures and evidence"
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
          onChange={(event) => go({ q: event.currentTarget.value || undefined })}
        />
        <Select label="Status" value={query.status} options={STATUS_OPTIONS} onChange={(status) => go({ status })} />
        <Select label="Mark" value={query.mark} options={MARK_OPTIONS} onChange={(mark) => go({ mark })} />
        {backend.server && (
          <Select label="Order" value={query.sort} options={SORT_OPTIONS} onChange={(sort) => go({ sort })} />
        )}
      </div>
      <Progress of={loaded} />
      {runs.length > 0 && <RunTable runs={runs} />}
      {runs.length === 0 && loaded.data && (
        <p class="card">
          {total > 0 ? <a href={link({})}>This page is past the end. Go to the first.</a> : "No run matches."}
        </p>
      )}
      {total > PAGE_SIZE && runs.length > 0 && (
        <nav class="pager" aria-label="More runs">
          {offset > 0 && <a href={link({ offset: String(Math.max(0, offset - PAGE_SIZE)) })}>Previous</a>}
          <span class="muted">
            {number(offset + 1)} to {number(offset + runs.length)} of {number(total)}
          </span>
          {offset + PAGE_SIZE < total && <a href={link({ offset: String(offset + PAGE_SIZE) })}>Next</a>}
        </nav>
      )}
    </>
  );
}

function RunTable({ runs }: { runs: readonly ListedRun[] }) {
  return (
    <div class="card flush">
      <table>
        <thead>
          <tr>
            <th>Run</th>
            <th>Status</th>
            <th>Root cause</th>
            <th class="figure">Steps</th>
            <th class="figure">Risk</th>
            <th>Marked</th>
          </tr>
        </thead>
        <tbody>
          {runs.map(({ key, run, status, root_cause, failures, risk, mark, received_at }) => {
            const time = run.started_at ?? received_at;
            return (
              <tr key={key}>
                <td>
                  <a class="strong" href={href("run", { key })}>
                    {run.id}
                  </a>
                  <span class="below">
                    {[run.source, time !== undefined && when(time)].filter(Boolean).join(" · ")}
                  </span>
                </td>
                <td>
                  <StatusBadge status={status} />
                </td>
                <td>
                  <code>{root_cause?.id}</code>{" "}
                  {root_cause?.basis === "guess" && <span class="badge guess">guess</span>}
                  <span class="below">{root_cause && failures[0]?.summary}</span>
                </td>
                <td class="figure">{number(run.steps)}</td>
                <td class="figure">{risk.toFixed(2)}</td>
                <td class="muted">{mark?.verdict}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
