import { fields } from "../fields";
import { judgeCacheHit } from "../guards/cache-filter";
import { removeOrders } from "../guards/injection-filter";
import { judgeRelevance } from "../guards/relevance-filter";
import type { Session } from "./session";

/** Text, or an object that holds it under `content`, `pageContent` or `text`. A `score` runs from 0 to 1. */
export type Retrieved = string | { content?: string; pageContent?: string; text?: string; score?: number };

export interface CacheHit {
  /** How alike the new request and the cached one are in what they ask for, from 0 to 1. */
  intentSimilarity: number;
  /** The cache's own similarity score, for the recording. */
  similarity?: number;
}

const TEXT_KEYS = ["content", "pageContent", "text"];

export function filterDocuments<Document extends Retrieved>(
  session: Session,
  documents: readonly Document[],
): Document[] {
  const { guards } = session.setup.policy;
  const kept = documents.flatMap((document): Document[] => {
    const { key, content, score } = read(document);
    if (session.judge("relevance_filter", judgeRelevance(session.setup.policy, score))) return [];
    const cleaned = guards.injection_filter === "off" ? undefined : removeOrders(content);
    if (!cleaned || !session.judge("injection_filter", cleaned.verdict)) return [document];
    if (key === undefined) return [cleaned.text as Document];
    return [Object.assign(Object.create(Object.getPrototypeOf(document)), document, { [key]: cleaned.text })];
  });
  session.record((recording) => {
    const recorded = kept.map(read).map(({ content, score }) => ({ content, score }));
    recording.add({ kind: "retrieval", ...session.place, documents: recorded });
  });
  return kept;
}

export function acceptCacheHit(session: Session, { intentSimilarity, similarity }: CacheHit): boolean {
  const hit = !session.judge("cache_filter", judgeCacheHit(session.setup.policy, intentSimilarity));
  const cache = { hit, similarity, intent_similarity: intentSimilarity };
  session.record((recording) => recording.add({ kind: "retrieval", ...session.place, documents: [], cache }));
  return hit;
}

function read(document: Retrieved): { key?: string; content: string; score?: number } {
  if (typeof document === "string") return { content: document };
  const key = TEXT_KEYS.find((name) => typeof fields(document)[name] === "string");
  if (key === undefined)
    throw new TypeError(`A document must be text, or hold its text under one of ${TEXT_KEYS.join(", ")}.`);
  return { key, content: String(fields(document)[key]), score: document.score };
}
