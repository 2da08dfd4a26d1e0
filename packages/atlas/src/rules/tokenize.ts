/** A fault in a rule, at an offset in its text that counts from 0. */
export class RuleError extends Error {
  readonly code = "FAULTPATH_BAD_RULE";

  constructor(
    readonly problem: string,
    readonly at: number,
  ) {
    super(`column ${at + 1}: ${problem}`);
  }
}

export interface Token {
  type: "number" | "string" | "name" | "symbol" | "end";
  text: string;
  at: number;
}

/** A number, a string, a name or a symbol. */
const TOKEN =
  /(-?\d+(?:\.\d+)?)|("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')|([A-Za-z_][\w\u00c0-\u1fff\u3040-\ud7ff]*(?:\.[\w\u00c0-\u1fff\u3040-\ud7ff]+)*)|[=!<>]=|[<>()[\],]/y;

const REMEDIES: Record<string, string> = {
  "=": 'write "==" to compare',
  "&": 'write "and"',
  "|": 'write "or"',
  "!": 'write "not"',
  '"': "this text has no closing quote",
  "'": "this text has no closing quote",
};

export function tokenize(rule: string, offset: number): Token[] {
  const tokens: Token[] = [];
  let at = 0;
  while (at < rule.length) {
    const char = rule.charAt(at);
    if (char.trim() === "") {
      at++;
      continue;
    }
    TOKEN.lastIndex = at;
    const match = TOKEN.exec(rule);
    if (!match) throw new RuleError(`unexpected ${char}${char in REMEDIES ? `; ${REMEDIES[char]}` : ""}`, offset + at);
    const type = match[1] ? "number" : match[2] ? "string" : match[3] ? "name" : "symbol";
    tokens.push({ type, text: match[0], at: offset + at });
    at += match[0].length;
  }
  return tokens;
}
