import type { StopReason } from "./decision";
import { fields } from "./fields";
import {
  checkTools,
  type PendingApproval,
  type ProposedCall,
  pendingApprovals,
  type Received,
  receive,
  settle,
  type ToolCheck,
} from "./live/ask-approval";
import type { CallOptions, Work } from "./live/attempt";
import { type AnswerCheck, checkAnswer, type Finished, finish } from "./live/end-run";
import type { Failure, Result } from "./live/failure";
import { acceptCacheHit, type CacheHit, filterDocuments, type Retrieved } from "./live/filter-retrieval";
import { requestTurn } from "./live/model-call";
import { prepareRequest } from "./live/prepare-request";
import { safeLlm } from "./live/safe-llm";
import { safeStream } from "./live/safe-stream";
import { safeTool, type ToolOptions } from "./live/safe-tool";
import { Session } from "./live/session";
import { readItems, writeItems } from "./prompt/item";
import { openAiDialect } from "./prompt/openai-dialect";
import { readToolChoice, readTools } from "./prompt/read-tools";

export type Preflight =
  | { shouldBreak: false; reason?: undefined; fallbackReply?: undefined }
  | { shouldBreak: true; reason: StopReason; fallbackReply: string };

/** One conversation under guard. */
export interface GuardedRun {
  readonly id: string;
  /** Whether `resumeRun` found earlier state. */
  readonly resumed: boolean;
  /** By the run and all its sub-agents. */
  readonly tokensUsed: number;

  /** Takes each message from the user. It settles or recalls a pending approval, or else begins a new request. */
  receive(text: string): Promise<Received>;
  /** Call before each model turn. It counts the turn, and says whether the run must stop. */
  preflight(): Preflight;
  /** OpenAI-style messages with prompt rules, repair, trimming and any loop warning applied. The input is not changed. */
  prepare<Message>(messages: readonly Message[]): Message[];
  /** Like `prepare`, for a whole Chat Completions request: it also learns the tools, and may release `tool_choice`. */
  prepareRequest<Request extends { messages: readonly unknown[] }>(request: Request): Request;

  safeLlm<Data>(call: Work<Data>, options?: CallOptions): Promise<Result<Data>>;
  /** Like `safeLlm`, with an idle limit between chunks. A failure in mid-stream is thrown as a `GuardError`. */
  safeStream<Chunk>(open: Work<AsyncIterable<Chunk>>, options?: CallOptions): Promise<Result<AsyncIterable<Chunk>>>;
  safeTool<Data>(name: string, args: unknown, call: Work<Data>, options?: ToolOptions): Promise<Result<Data>>;

  /** Opens a request for approval for each dangerous call. */
  checkTools(calls: readonly ProposedCall[]): ToolCheck;
  pendingApprovals(): PendingApproval[];
  /** Resolves to false, and does nothing, if no such call is pending. */
  approve(id: string): Promise<boolean>;
  deny(id: string): Promise<boolean>;

  filterDocuments<Document extends Retrieved>(documents: readonly Document[]): Document[];
  acceptCacheHit(hit: CacheHit): boolean;
  checkAnswer(answer: string): AnswerCheck;
  /** Ends a request with the answer, the failure that ended it, or nothing. */
  finish(ending?: string | Failure | null): Finished;

  /** A run for one invocation of a sub-agent. It counts its own turns, loops and failures, and shares all else. */
  subAgent(name: string): GuardedRun;
  /** Waits until the state and the recording are written, and rejects if they cannot be. */
  save(): Promise<void>;
}

const sessions = new WeakMap<GuardedRun, Session>();

/** How the adapters reach what is not public. */
export function sessionOf(run: GuardedRun): Session {
  const session = sessions.get(run);
  if (!session) throw new TypeError("Expected a run, from guard.startRun() or await guard.resumeRun(id).");
  return session;
}

export function guardedRun(session: Session, resumed: boolean): GuardedRun {
  const run: GuardedRun = {
    id: session.shared.id,
    resumed,
    get tokensUsed() {
      return session.shared.keeper.state.tokens;
    },
    receive: (text) => receive(session, text),
    preflight() {
      const stop = requestTurn(session, true);
      return stop?.stopReason
        ? { shouldBreak: true, reason: stop.stopReason, fallbackReply: stop.userMessage }
        : { shouldBreak: false };
    },
    prepare: (messages) => prepareChat(session, { messages }).messages as (typeof messages)[number][],
    prepareRequest: (request) => prepareChat(session, request),
    safeLlm: (call, options) => safeLlm(session, call, options),
    safeStream: (open, options) => safeStream(session, open, options),
    safeTool: (name, args, call, options) => safeTool(session, name, args, call, options),
    checkTools: (calls) => checkTools(session, calls),
    pendingApprovals: () => pendingApprovals(session),
    approve: (id) => settle(session, id, true),
    deny: (id) => settle(session, id, false),
    filterDocuments: (documents) => filterDocuments(session, documents),
    acceptCacheHit: (hit) => acceptCacheHit(session, hit),
    checkAnswer: (answer) => checkAnswer(session, answer),
    finish: (ending) => finish(session, ending),
    subAgent: (name) =>
      guardedRun(new Session(session.setup, session.shared, { agent: name, thread: crypto.randomUUID() }), false),
    save: () => session.save(),
  };
  sessions.set(run, session);
  return run;
}

function prepareChat<Request extends { messages: readonly unknown[] }>(session: Session, request: Request): Request {
  if (!Array.isArray(request?.messages))
    throw new TypeError("Expected a list of messages, such as [{ role, content }].");
  const { tools, tool_choice } = fields(request);
  const dialect = openAiDialect(request.messages);
  const toolChoice = readToolChoice(tool_choice);
  const prepared = prepareRequest(session, {
    items: readItems(request.messages, dialect),
    tools: readTools(tools),
    toolChoice,
  });
  const released = prepared.toolChoice !== toolChoice && { tool_choice: "auto" };
  return { ...request, messages: writeItems(prepared.items, dialect), ...released };
}
