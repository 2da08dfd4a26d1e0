/** Text from a trace as both databases can index it: no NUL, and short enough for a B-tree. Documents keep it whole. */
export function indexable(text: string): string {
  return text.slice(0, 300).replaceAll("\0", "\uFFFD");
}

/** A count from a trace, which may be a fraction or absurd, as an integer that can be summed without overflow. */
export function summable(count = 0): number {
  return Math.min(Math.max(Math.round(count) || 0, 0), 2 ** 31 - 1);
}
