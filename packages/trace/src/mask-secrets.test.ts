import { createHash } from "node:crypto";
import fc from "fast-check";
import { expect, it } from "vitest";
import { maskJson, maskSecrets } from "./mask-secrets";
import { stripControls } from "./strip-controls";

// Put together here, so that no scanner takes this file for a leak.
const body = "A1b2".repeat(9);
const SECRETS = [
  ["key is @", `sk-proj-${body}`],
  ["git clone with @.", `ghp_${body}`],
  ["id @", `AKIA${"A1B2".repeat(4)}`],
  ["@", `eyJ${body}.eyJ${body}.${body}`],
  ["Authorization: Bearer @", body],
  ["BEARER @", body],
  ["https://hooks.slack.com/services/@", body],
  ["Authorization: Basic @", "dXNlcjpwYXNz"],
  ["postgres://app:@@db/main", "p@ss-w0rd"],
  ["https://x.test/?api_key=@&q=1", body],
  ["export DB_PASSWORD=@", "hunter"],
  ["AWS_SECRET_ACCESS_KEY = @", `${body}/+x`],
  ["mysql --password @ main", "hunter2"],
  ["my password is @ okay", "hunter2"],
  ['{"password": "@", "user": "ann"}', "correct horse"],
  ["{'client_secret': '@'}", body],
  ["token: @", body],
  ["-----BEGIN RSA PRIVATE KEY-----@-----END RSA PRIVATE KEY-----", `\n${body}\n${body}\n`],
];

it.each(SECRETS)("masks %j", (template, secret) => {
  const masked = maskSecrets(template.replace("@", secret));
  expect(masked.replace(/\[secret:[0-9a-f]{4,8}\]/, "@")).toBe(template);
  expect(maskSecrets(masked)).toBe(masked);
});

it.each([
  "max_tokens: 4096, token: string",
  "password = request.form.get('password')",
  "The password is incorrect.",
  "task-0123456789abcdefghij and sk-learn-is-not-a-secret-key",
  `next_page_token=${body}`,
  "export API_KEY=$OPENAI_API_KEY",
  "Bearer authentication",
  "https://example.test:8080/a@b",
  "commit 9d356847d46ece3a0bbd3bd64eef89afc78dae74",
])("leaves %j", (text) => expect(maskSecrets(text)).toBe(text));

it("gives one secret one mask, wherever it stands", () => {
  const { password, url, other } = maskJson({
    password: "hunter2",
    url: "db://a:hunter2@h",
    other: "password=hunter3",
  });
  expect(url).toBe(`db://a:${password}@h`);
  expect(other).not.toContain(password);
});

it.each([
  ..."sk- sk_live_ rk_test_ ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ whsec_ gsk_ lsv2_pt_ shpat_ dop_v1_ hf_ npm_ r8_".split(
    " ",
  ),
  ..."glpat- xai- pplx- tvly- pypi- xoxb- xoxp- xapp- AIza ya29.".split(" "),
  `SG.${body}.`,
  `ASIA${body.toUpperCase()}`,
])("knows the prefix %s", (prefix) => expect(maskSecrets(`use ${prefix}${body}`)).toMatch(/^use \[secret:\w{8}\]$/));

it.each([
  ..."password passwd passphrase db_pwd db_pass secret token contraseña passwort senha".split(" "),
  ..."api access secret private account signing subscription"
    .split(" ")
    .flatMap((kind) => [`${kind}key`, `${kind}_key`, `${kind}-key`]),
])("knows the name %s, in any letter case", (name) => {
  for (const spelt of [name, name.toUpperCase()]) expect(maskSecrets(`${spelt}=${body}`)).toMatch(/=\[secret:\w{8}\]$/);
});

it("keeps thousands of generated keys apart", () => {
  const keys = Array.from({ length: 3000 }, (_, at) => `sk-${createHash("sha256").update(`${at}`).digest("hex")}`);
  expect(new Set(keys.map(maskSecrets)).size).toBe(keys.length);
});

it.each(["hunter2", "P4ssw0rd1x2y3", "correct horse battery staple", "CorrectHorseBatteryStaple2024"])(
  "gives %j, which could be guessed, a tag that is too short to confirm it",
  (password) => expect(maskJson({ password }).password).toMatch(/^\[secret:\w{4}\]$/),
);

it("masks under a key named __proto__, and keeps that key", () => {
  expect(JSON.stringify(maskJson(JSON.parse('{"__proto__":{"password":"hunter2"}}')))).toMatch(
    /^\{"__proto__":\{"password":"\[secret:\w+\]"\}\}$/,
  );
});

it("finds a secret that colour codes split, when asked to strip them first", () => {
  expect(maskJson([`\x1b[31msk-\x1b[0m${body}`], stripControls)[0]).toMatch(/^\[secret:/);
});

it("keeps JSON parsable at any depth of encoding, and masks only once", () => {
  const piece = fc.oneof(
    fc.constantFrom(...SECRETS.map(([template, secret]) => template.replace("@", secret))),
    fc.constantFrom("password", "token=", ":", '"', "'", "\\", "\n", " "),
  );
  const text = fc.array(piece, { maxLength: 5 }).map((pieces) => pieces.join(""));
  const value = fc.dictionary(
    fc.constantFrom("password", "token", "note"),
    fc.oneof(text, fc.nat(), fc.boolean(), fc.array(text)),
  );
  fc.assert(
    fc.property(value, (fields) => {
      const once = maskSecrets(JSON.stringify(fields));
      expect(Object.keys(JSON.parse(once))).toEqual(Object.keys(fields));
      expect(Object.keys(JSON.parse(JSON.parse(maskSecrets(JSON.stringify(JSON.stringify(fields))))))).toEqual(
        Object.keys(fields),
      );
      expect(maskSecrets(once)).toBe(once);
    }),
    { numRuns: 1000 },
  );
});
