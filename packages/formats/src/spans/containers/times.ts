import { asArray, asNumber, asObject, asTime } from "../../json";

/** Milliseconds since the epoch, with the fraction that orders spans which start within one of them. */
export function readSpanTime(value: unknown): number | undefined {
  if (typeof value !== "object") {
    const time = asTime(value);
    const belowMillisecond = typeof value === "string" ? /:\d\d\.\d{3}(\d+)/.exec(value)?.[1] : undefined;
    return time === undefined || time <= 0 ? undefined : time + Number(`0.${belowMillisecond ?? 0}`);
  }
  // The JavaScript SDK's [seconds, nanoseconds], and the halves of a 64-bit integer that its early exporters sent.
  const [seconds = 0, nanoseconds = 0] = asArray(value).map(asNumber);
  const { high, low } = asObject(value);
  const halves = (asNumber(high) ?? 0) * 2 ** 32 + ((asNumber(low) ?? 0) >>> 0);
  return seconds * 1e3 + (nanoseconds + halves) / 1e6 || undefined;
}

/** For a field that is named for its unit, so that a test clock which starts near zero is read rightly too. */
export function readUnixNano(value: unknown): number | undefined {
  const nanoseconds = asNumber(value);
  if (nanoseconds === undefined) return readSpanTime(value);
  return nanoseconds > 0 ? nanoseconds / 1e6 : undefined;
}
