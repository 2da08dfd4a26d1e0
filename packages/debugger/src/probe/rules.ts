import type { Probe } from "@faultpath/pattern-bank";

export type PlaceRule = Probe["places"][number];
export type WriteEffect = Extract<PlaceRule, { at: "write" }>["calls"][number]["effect"];
