import { maskSecrets, type Step } from "@faultpath/trace";
import { type Item, isInstruction } from "../prompt/item";
import { isRequest } from "../prompt/notice";

interface Seen {
  instructions: Set<string>;
  /** The number of requests in the last prompt, and the text of the latest. */
  request?: string;
  /** The next new request has been recorded already. */
  expected: boolean;
}

/** Every prompt repeats the conversation. This picks out what a recording does not yet hold. */
export class PromptReader {
  private readonly threads = new Map<string | undefined, Seen>();

  assume(steps: readonly Step[]): void {
    for (const step of steps) {
      const seen = this.seenBy(step.thread);
      if (step.kind === "system") seen.instructions.add(step.content ?? "");
      else seen.expected = step.kind === "user";
    }
  }

  expectRequest(thread: string | undefined): void {
    this.seenBy(thread).expected = true;
  }

  news(thread: string | undefined, items: Item[]): Item[] {
    const isFirst = this.threads.size === 0;
    const seen = this.seenBy(thread);
    const latest = items.findLast((item) => !isInstruction(item));
    const request = latest && isRequest(latest) ? `${items.filter(isRequest).length} ${latest.text}` : undefined;
    const isNewRequest = request !== undefined && request !== seen.request && !seen.expected;
    seen.request = request ?? seen.request;
    seen.expected = false;

    return items.filter((item) => {
      if (!isInstruction(item)) return isFirst || (item === latest && isNewRequest);
      const text = maskSecrets(item.text);
      return !seen.instructions.has(text) && seen.instructions.add(text);
    });
  }

  private seenBy(thread: string | undefined): Seen {
    const seen = this.threads.get(thread) ?? { instructions: new Set(), expected: false };
    this.threads.set(thread, seen);
    return seen;
  }
}
