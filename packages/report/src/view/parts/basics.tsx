import type { Status } from "@faultpath/pipeline";
import type { Loaded } from "../data/use-loaded";

export function StatusBadge({ status }: { status: Status }) {
  return <span class={`badge ${status}`}>{status}</span>;
}

/** The atlas's own sentences, in which backticks mark code. */
export function Prose({ text = "" }: { text?: string }) {
  return text.split("`").map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part));
}

/** Says that a page is loading, or why it could not. */
export function Progress({ of }: { of: Loaded<unknown> }) {
  if (of.error) {
    return (
      <p class="problem" role="alert">
        {of.error}
      </p>
    );
  }
  return of.data ? null : <p class="muted">Loading…</p>;
}

interface SelectProps {
  label: string;
  value: string | undefined;
  /** Values and their names. The empty value stands for no choice. */
  options: Record<string, string>;
  onChange(value: string | undefined): void;
}

export function Select({ label, value, options, onChange }: SelectProps) {
  return (
    <select
      aria-label={label}
      value={value ?? ""}
      onChange={(event) => onChange(event.currentTarget.value || undefined)}
    >
      {Object.entries(options).map(([option, name]) => (
        <option key={option} value={option}>
          {name}
        </option>
      ))}
    </select>
  );
}

export function when(time: number): string {
  const date = new Date(time);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return date.toLocaleString(undefined, { year, month: "short", day: "numeric", hour: "2-digit", minute: "2-digit" });
}
