export type TokenCounter = (text: string) => number;

export const estimateTokens: TokenCounter = (text) => Math.ceil(text.length / 4);

/** A user's counter, made safe to call in the middle of a run: tokenizers throw on some texts. */
export function checkedCounter(count: TokenCounter): TokenCounter {
  if (!Number.isFinite(count("a"))) throw new TypeError("countTokens must return the number of tokens in a text.");
  return (text) => {
    try {
      const tokens = count(text);
      return tokens >= 0 && tokens < Infinity ? tokens : estimateTokens(text);
    } catch {
      return estimateTokens(text);
    }
  };
}
