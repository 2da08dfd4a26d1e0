import { count, NO_FINDINGS, number, OTHER_SIGNATURES, percent, STATUSES, wasteOf } from "../../wording/phrases";
import type { Backend, Group } from "../data/backend";
import { useLoaded } from "../data/use-loaded";
import { Progress, Select } from "../parts/basics";
import { Sparkline, TrendChart } from "../parts/charts";
import type { OnFiles } from "../parts/files";
import { href } from "../route";
import { EmptyState } from "./empty-state";

const REFRESH_MS = 5000;
const RANGES = {
  "": "All time",
  "1h": "Last hour",
  "24h": "Last 24 hours",
  "168h": "Last 7 days",
  "720h": "Last 30 days",
};
const MEANINGS = {
  failed: "a failure stood or did harm",
  degraded: "the run got past a failure",
  unknown: "the trace shows too little",
  healthy: "no known failure was found",
};

interface Props {
  backend: Backend;
  range: string | undefined;
  onFiles: OnFiles;
}

export function FailuresPage({ backend, range, onFiles }: Props) {
  const hours = Number.parseInt(range ?? "", 10);
  const since = () => (hours > 0 ? Date.now() - hours * 3_600_000 : undefined);
  const loaded = useLoaded(() => backend.overview(since()), range ?? "", backend.server && REFRESH_MS);
  if (!loaded.data) return <Progress of={loaded} />;
  const { statuses, groups, total, trend } = loaded.data;
  const { included } = backend;
  const runs = STATUSES.reduce((sum, status) => sum + statuses[status], 0);
  if (runs === 0 && !range && backend.server) return <EmptyState url={backend.server.url} onFiles={onFiles} />;
  const period = since()?.toString();
  return (
    <>
      <div class="heading">
        <h1>What breaks most</h1>
        <span class="muted">
          {count(runs, "run")}
          {included !== undefined && `, of which this report holds the ${number(included)} most worth reading`}
        </span>
        {backend.server && (
          <Select
            label="Period"
            value={range}
            options={RANGES}
            onChange={(range) => location.assign(href("failures", { range }))}
          />
        )}
      </div>
      <Progress of={loaded} />
      <div class="tiles">
        {STATUSES.map((status) => (
          <a key={status} class={`card tile ${status}`} href={href("runs", { status, since: period })}>
            <span class="name">{status}</span>
            <span>
              <strong>{number(statuses[status])}</strong> {runs > 0 && percent(statuses[status] / runs)}
            </span>
            <small>{MEANINGS[status]}</small>
          </a>
        ))}
      </div>
      {trend && runs > 0 && <TrendChart trend={trend} />}
      {groups.length > 0 && <GroupTable groups={groups} since={period} />}
      {groups.length === 0 && statuses.healthy > 0 && <p class="card">{NO_FINDINGS}</p>}
      {total > groups.length && <p class="muted">And {count(total - groups.length, "more group")}.</p>}
    </>
  );
}

function GroupTable({ groups, since }: { groups: readonly Group[]; since: string | undefined }) {
  const trends = groups.some((group) => group.trend);
  return (
    <div class="card flush">
      <table>
        <thead>
          <tr>
            <th>Root cause, worst first</th>
            <th>Signature</th>
            <th>Owner</th>
            {trends && <th>Trend</th>}
            <th class="figure">Runs</th>
            <th class="figure">Failed</th>
            <th>Wasted</th>
            <th aria-label="Example" />
          </tr>
        </thead>
        <tbody>
          {groups.map(({ root_cause, signature, basis, ...group }) => (
            <tr key={`${root_cause} ${basis} ${signature}`}>
              <td>
                <a class="strong" href={href("runs", { root_cause, signature, since })}>
                  {group.title}
                </a>{" "}
                {basis === "guess" && <span class="badge guess">guess</span>}
                <code class="below">{root_cause}</code>
              </td>
              <td>
                <code>{signature ?? OTHER_SIGNATURES}</code>
              </td>
              <td class="muted">{basis === "guess" ? "" : group.owner}</td>
              {trends && <td>{group.trend && <Sparkline counts={group.trend} />}</td>}
              <td class="figure strong">{number(group.runs)}</td>
              <td class="figure">{number(group.failed)}</td>
              <td class="muted">{wasteOf(group.waste)}</td>
              <td>{group.example && <a href={href("run", { key: group.example })}>Example</a>}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
