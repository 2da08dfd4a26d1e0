import { clueFinder } from "./clues";

/** Credentials that their issuers mark with a prefix, and JSON Web Tokens. */
const PREFIXED = [
  String.raw`sk-[\w-]{16,}`,
  String.raw`[sr]k_(?:live|test)_\w{10,}`,
  String.raw`(?:gh[pousr]|github_pat|whsec|gsk|lsv2_[a-z]{2}|shpat|dop_v1)_\w{20,}`,
  "(?:hf|npm|r8)_[A-Za-z0-9]{30,}",
  String.raw`(?:glpat|xai|pplx|tvly|pypi)-[\w-]{20,}`,
  String.raw`(?:xox[abeprs]|xapp)-[\w-]{10,}`,
  String.raw`(?:AKIA|ASIA)[A-Z0-9]{16}\w*`,
  String.raw`AIza[\w-]{30,}`,
  String.raw`ya29\.[\w.-]{20,}`,
  String.raw`SG\.[\w-]{16,64}\.[\w-]{16,}`,
  String.raw`eyJ[\w-]{8,2000}\.[\w-]{8,}\.[\w-]*`,
].join("|");
const PREFIX_CLUES = `sk- k_live_ k_test_ ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ whsec_ gsk_ lsv2_ shpat_ dop_v1_ hf_ npm_ r8_
  glpat- xai- pplx- tvly- pypi- xox xapp- akia asia aiza ya29. sg. eyj`;

const NAME = `(?:pass(?:word|wd|phrase)|_pwd|_pass|secret|token|(?:api|access|secret|private|account|signing|subscription)[_-]?key|contraseña|passwort|senha)`;
const NAME_CLUES = `passw passphrase _pwd _pass secret token contraseña senha
  _key -key apikey accesskey privatekey accountkey signingkey subscriptionkey`;
/** A quote, as it looks at any depth of JSON inside JSON. */
const QUOTE = String.raw`\\{0,7}["']`;
const BARE = String.raw`[^\s"'\\&,;<>(){}[\]\x60]`;

/**
 * Each pattern's first group is kept and its second is masked. No secret takes in a quote or half an escape, so JSON
 * that is held in a string still parses. A pattern is tried only on text that holds one of its `clues`.
 */
const RULES: { clues: string[]; pattern: RegExp; isSecret?: (value: string, before: string) => boolean }[] = [
  {
    clues: ["private key"],
    pattern: /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----)((?:[\w+/=:,\s]|-(?!-)|\\{1,8}[nr/]){16,20000})/g,
  },
  {
    clues: PREFIX_CLUES.split(/\s+/),
    pattern: new RegExp(String.raw`(^|[^\w-]|\\[nrt])(${PREFIXED})`, "g"),
    isSecret: (value) => /[\dA-Z]/.test(value),
  },
  { clues: ["://"], pattern: /(:\/\/[^\s:/@"'\\]{0,100}:)([^\s/"'\\[]{1,200})(?=@)/g },
  { clues: ["hooks.slack"], pattern: /(hooks\.slack\.com\/services\/)([\w/]{20,})/g },
  {
    clues: ["bearer", "authoriz"],
    pattern: /(\bbearer |authorization\W{1,12}(?:basic|token) )([\w.~+/=-]{8,})/gi,
    isSecret: (value) => /\d|.[A-Z]/.test(value),
  },
  {
    clues: NAME_CLUES.split(/\s+/),
    pattern: new RegExp(
      String.raw`(?!(?<=\[)secret:)(${NAME}(?:${QUOTE})? {0,3}[:=] {0,3}${QUOTE}(?=[^\s,:}\]])|${NAME}(?: {0,3}[:=] {0,3}| is )|--${NAME} )((?<=["'])[^"'\\\n]{1,4000}|${BARE}+(?![(\[]|${BARE}))`,
      "gi",
    ),
    isSecret: isAssignedSecret,
  },
];

const rulesFor = /* @__PURE__ */ clueFinder(RULES);

const SECRET_KEY = new RegExp(`(?:${NAME}|^authorization|^(?:set-)?cookie|^pwd)$`, "i");
/** Tokens that are cursors or pieces of text. Masking a cursor would hide nothing and blur the evidence. */
const HARMLESS_KEY = /(?:page|next|continuation|cursor|sync|[be]os|pad|unk|stop|first|last|idempotency)[_-]?token$/i;
const PLACEHOLDER = /^(?:\[secret:|[$<{%]|\*+$|(?:null|none|true|false|undefined|required)$)/i;

/** In code and prose, "token: string" and "password = request.password" give nothing away. */
function isAssignedSecret(value: string, before: string): boolean {
  if (PLACEHOLDER.test(value)) return false;
  const isQuoted = /["']$/.test(before);
  if (/token|key/i.test(before)) return value.length >= 8 && !value.includes(" ") && /\d/.test(value);
  return isQuoted || /[\d!@#$%^*+]/.test(value) || (/\S=$/.test(before) && !/^(?:self\.|pass|secret)/i.test(value));
}

/**
 * Replaces keys, tokens and passwords with `[secret:1a2b]`. One secret always gets the same mask, so that repeats can
 * still be seen. Masking twice changes nothing.
 */
export function maskSecrets(text: string): string {
  if (text.length < 8) return text;
  let masked = text;
  for (const { pattern, isSecret } of rulesFor(text)) {
    masked = masked.replace(pattern, (whole, before: string, value: string, at: number, all: string) => {
      if (isSecret && !isSecret(value, before)) return whole;
      const name = /\w*$/.exec(all.slice(Math.max(0, at - 16), at))?.[0] + (/^\w*/.exec(before)?.[0] ?? "");
      return HARMLESS_KEY.test(name) ? whole : before + mask(value);
    });
  }
  return masked;
}

/**
 * A copy of any JSON value with every string masked, and with the values of keys such as `password` masked whole.
 * `prepare` sees each string first: `stripControls` there uncovers a secret that colour codes have split.
 */
export function maskJson<T>(value: T, prepare?: (text: string) => string): T {
  const copy = (item: unknown, key: string): unknown => {
    if (typeof item === "string") return maskField(prepare ? prepare(item) : item, key);
    if (Array.isArray(item)) return item.map((element) => copy(element, key));
    if (typeof item !== "object" || item === null) return item;
    const fields: Record<string, unknown> = { ...item };
    for (const name in fields) fields[name] = copy(fields[name], name);
    return fields;
  };
  return copy(value, "") as T;
}

function maskField(value: string, key: string): string {
  const masked = maskSecrets(value);
  const isSecretKey = SECRET_KEY.test(key) && !HARMLESS_KEY.test(key);
  if (!isSecretKey || value === "" || masked.includes("[secret:")) return masked;
  return isAssignedSecret(value, `${key}="`) ? mask(value) : value;
}

/**
 * Whoever reads a tag can test guesses against it. So only a secret that is beyond guessing gets 32 bits. One that a
 * person may have chosen gets 16, which one wrong guess in 65,536 also fits.
 */
function mask(secret: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < secret.length; at++) hash = Math.imul(hash ^ secret.charCodeAt(at), 0x01000193);
  const tag = ((hash ^ (hash >>> 16)) >>> 0).toString(16).padStart(8, "0");
  return `[secret:${looksGenerated(secret) ? tag : tag.slice(4)}]`;
}

/** Long, and changing between letters and digits, or from small letters to capitals, more often than words do. */
function looksGenerated(secret: string): boolean {
  return secret.length >= 20 && (secret.match(/[a-z][A-Z]|[A-Za-z]\d|\d[A-Za-z]/g)?.length ?? 0) >= 6;
}
