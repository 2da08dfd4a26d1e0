const MAX_LENGTH = 48;

/** A file name for a title: its letters and digits joined by hyphens, cut at the end of a word. */
export function slugOf(title: string): string {
  const words =
    title
      .normalize("NFC")
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const letters = [...words.join("-")];
  if (letters.length <= MAX_LENGTH) return letters.join("");
  return letters
    .slice(0, MAX_LENGTH + 1)
    .join("")
    .replace(/-[^-]*$/, "");
}
