const HEX = /^(?:0x)?([0-9a-f]{16}|[0-9a-f]{32})$/i;
const BASE64 = /^(?:[\w+/-]{11}=|[\w+/-]{22}==)$/;

/** A trace or span id in lower-case hex, where it is hex or base64. An id of zeros means none. */
export function readId(value: unknown): string | undefined {
  if (typeof value !== "string" && typeof value !== "number") return undefined;
  const text = String(value);
  const id =
    HEX.exec(text)?.[1]?.toLowerCase() ?? (BASE64.test(text) ? Buffer.from(text, "base64").toString("hex") : text);
  return /^(?:0{16}|0{32}|)$/.test(id) ? undefined : id;
}
