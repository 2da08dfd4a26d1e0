/** `addEventListener` and `add_event_listener` are one name. */
function snakeCase(name: string): string {
  return name
    .replace(/([a-z\d])([A-Z])/g, "$1_$2")
    .replace(/(^|\.)[#_$]+/g, "$1")
    .toLowerCase();
}

/** Whether a name fits one of a strategy's. There `*` stands for anything, and a dot brings in the owner's name. */
export function matchesName(name: string, wanted: readonly string[]): boolean {
  const whole = snakeCase(name);
  const last = whole.slice(whole.lastIndexOf(".") + 1);
  return wanted.some((glob) => fits(glob.includes(".") ? whole : last, glob));
}

function fits(name: string, glob: string): boolean {
  const [head = "", ...parts] = glob.split("*");
  const tail = parts.pop();
  if (tail === undefined) return name === head;
  if (!name.startsWith(head)) return false;
  let at = head.length;
  for (const part of parts) {
    const found = name.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return name.length - tail.length >= at && name.endsWith(tail);
}

const FILLER = new Set(
  "the and for are was not with that this from when then each every after before some sometimes self return const".split(
    " ",
  ),
);

/** The words of prose or code, cut to a stem so that "greeting" meets `greet`. */
export function stems(text: string): Set<string> {
  const words = snakeCase(text).match(/[a-z]{3,}/g) ?? [];
  return new Set(words.filter((word) => !FILLER.has(word)).map((word) => word.replace(/(ing|ed|es|s|e)$/, "")));
}
