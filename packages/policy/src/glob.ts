/** Whether all of `text` fits `glob`, in which `*` is any run of characters and `?` is any one. */
export function matchesGlob(glob: string, text: string): boolean {
  // Only the latest star is ever revisited, so no pattern can make this exponential.
  let at = 0;
  let star = -1;
  let resume = 0;
  for (let index = 0; index < text.length; ) {
    if (glob[at] === "*") {
      star = at++;
      resume = index;
    } else if (glob[at] === "?" || glob[at] === text[index]) {
      at++;
      index++;
    } else if (star >= 0) {
      at = star + 1;
      index = ++resume;
    } else return false;
  }
  while (glob[at] === "*") at++;
  return at === glob.length;
}
