import type { Probe } from "@faultpath/pattern-bank";
import type { Program } from "../session/program";
import type { Location } from "../source/locate";
import type { SourceFile } from "../source/source-file";
import type { Place } from "./place";
import { chosenPlaces, proposePlaces } from "./propose-places";

export interface Plan {
  /** One entry for each breakpoint: places can share a statement. */
  spots: Place[][];
  unwatched: Place[];
  sources: SourceFile[];
}

interface Wishes {
  probe?: Probe;
  symptom?: string;
  /** These replace the proposed places. */
  locations?: Location[];
  budget: number;
}

export function planBreakpoints(program: Program, { probe, symptom, locations = [], budget }: Wishes): Plan {
  const { places, sources } = probe ? proposePlaces(program, probe, symptom) : { places: [], sources: [] };
  if (locations.length > 0) {
    const chosen = locations.flatMap((location) => chosenPlaces(location, program, probe, places));
    return { spots: bySpot(chosen), unwatched: [], sources };
  }
  const spots = bySpot(places);
  const unwatched = spots
    .slice(budget)
    .flatMap(([first]) => (first && first.role.kind !== "registration" ? first : []));
  return { spots: spots.slice(0, budget), unwatched, sources };
}

function bySpot(places: Place[]): Place[][] {
  const spots = new Map<string, Place[]>();
  for (const place of places) {
    const { file, line, column } = place.source.position(place.node);
    const key = `${file}:${line}:${place.source.language === "javascript" ? column : 0}`;
    const others = spots.get(key) ?? [];
    const isTwin = (other: Place) => JSON.stringify(other.role) === JSON.stringify(place.role);
    if (!others.some(isTwin)) spots.set(key, [...others, place]);
  }
  return [...spots.values()];
}
