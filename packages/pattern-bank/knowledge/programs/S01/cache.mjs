import { serve } from "./harness.mjs";

const TTL_MS = 60 * 60 * 1000;
const entries = new Map();

serve({
  get({ key }) {
    const entry = entries.get(key);
    return entry && Date.now() - entry.at < TTL_MS ? entry.value : null;
  },
  set: ({ key, value }) => void entries.set(key, { value, at: Date.now() }),
  remove: ({ key }) => entries.delete(key),
});
