import { phraseFinder } from "@faultpath/trace";
import phrases from "./phrases.json";

type Finders = Record<keyof typeof phrases, ReturnType<typeof phraseFinder>>;

/** A search for each list of phrases.json. Structure decides first; these settle only what it leaves open. */
export const find = Object.fromEntries(
  Object.entries(phrases).map(([name, list]) => [name, phraseFinder(list)]),
) as Finders;
