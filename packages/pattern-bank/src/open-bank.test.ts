import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { tempFolder } from "#testing/cli";
import { repo } from "#testing/needs";
import { openBank, readSession, scaffoldPattern } from "./node";
import { listRules } from "./rules";

const place = (files = {}) => ({ root: tempFolder(files), userFolder: tempFolder() });
const BUG = {
  domain: "Billing",
  symptom: "Customers receive the receipt email twice after checkout",
  root_cause: "The listener was registered on each reconnect",
  fix: "Register it once",
  pattern: "P03",
  date: "2026-01-31",
};
const REWORDED = "buyers get two copies of the invoice mail when they pay";

describe("catalogs", () => {
  it("put a recorded bug first when it is described in other words, now and when opened again", async () => {
    const location = place();
    const bank = await openBank(location);
    expect(bank.classify(REWORDED).matches[0].recorded).toBeNull();
    const recorded = await bank.record(BUG);
    for (const opened of [bank, await openBank(location)]) {
      expect(opened.classify(REWORDED).matches[0]).toMatchObject({ id: "P03", recorded });
      expect(opened.search(REWORDED, { domain: "billing" })[0].trajectory).toEqual(recorded);
    }
  });

  it("carry the user's bugs to another project, but not the project's", async () => {
    const location = place();
    const bank = await openBank(location);
    await bank.record({ ...BUG, title: "ours" });
    await bank.record({ ...BUG, title: "mine" }, { scope: "user" });
    const { trajectories } = await openBank({ ...location, root: tempFolder() });
    expect(trajectories.filter(({ scope }) => scope !== "example")).toMatchObject([{ title: "mine" }]);
  });

  it("keep a path in a domain or title inside the catalog", async () => {
    const { id } = await (await openBank(place())).record({ ...BUG, domain: "../../x", title: "../a/b" });
    expect(id).toBe("x/2026-01-31-a-b");
  });

  it.each([
    [{ fix: " " }, "fix: must not be empty"],
    [{ date: "31/01/2026" }, "date: expected a date"],
    [{ pattern: "P99" }, "no pattern P99"],
  ])("refuse %j and write nothing", async (change, message) => {
    const location = place();
    await expect((await openBank(location)).record({ ...BUG, ...change })).rejects.toThrow(message);
    expect(readdirSync(location.root)).toEqual([]);
  });

  it.each([
    ["date: 2026-01-31", "date: last week", "line 6: date"],
    ["## Fix", "## Remedy", '"## Fix"'],
    ["version: 1", "version: 2", "Upgrade faultpath"],
  ])("name a file in which %j became %j, and leave it alone", async (before, after, message) => {
    const location = place();
    const { file } = await (await openBank(location)).record(BUG);
    const edited = readFileSync(file, "utf8").replace(before, after);
    writeFileSync(file, edited);
    const bank = await openBank(location);
    await bank.record(BUG);
    expect(bank.problems).toEqual([{ file, message: expect.stringContaining(message) }]);
    expect(readFileSync(file, "utf8")).toBe(edited);
  });
});

describe("users' patterns", () => {
  it("are classified once the template is filled in", async () => {
    const location = place();
    const { id, file } = await scaffoldPattern("Clock skew: $& tokens", location);
    const filled = readFileSync(file, "utf8")
      .replace("First symptom", "Fresh tokens are rejected as not yet valid on one server")
      .replace("Second symptom", "Signed links expire before they are issued");
    writeFileSync(file, filled);
    const [first] = (await openBank(location)).classify("one server says that a fresh token is not valid yet").matches;
    expect(first).toMatchObject({ id, name: "Clock skew: $& tokens" });
    expect([id, (await scaffoldPattern("Next", location)).id]).toEqual(["P101", "P102"]);
  });

  it.each([
    [(text) => text.replace("fix:", "fixx:"), "fix: is missing"],
    [(text) => `${text}cues: ["~nonsense + x"]`, "~nonsense"],
    [(text) => text.replace("id: P102", "id: P101"), "already has the id P101"],
  ])("are named when faulty: %#", async (edit, message) => {
    const location = place();
    await scaffoldPattern("First", location);
    const { file } = await scaffoldPattern("Second", location);
    writeFileSync(file, edit(readFileSync(file, "utf8")));
    expect((await openBank(location)).problems).toEqual([{ file, message: expect.stringContaining(message) }]);
  });
});

describe("export", () => {
  it("writes an index whose links all resolve, twice over, without the user's own bugs", async () => {
    const bank = await openBank(place());
    await bank.record({ ...BUG, title: "ours" });
    await bank.record({ ...BUG, title: "private" }, { scope: "user" });
    const folder = tempFolder();
    expect(await bank.export(folder)).toEqual(await bank.export(folder));
    const links = [...readFileSync(join(folder, "README.md"), "utf8").matchAll(/\]\((.+?)\)/g)].map(([, to]) => to);
    expect(links).toEqual(expect.arrayContaining(["patterns/P22.md", "catalogs/billing/2026-01-31-ours.md"]));
    expect(links.filter((to) => to.includes("private") || !existsSync(join(folder, to)))).toEqual([]);
  });

  it("writes nothing where it would overwrite someone's file", async () => {
    const folder = tempFolder({ "README.md": "mine" });
    await expect((await openBank(place())).export(folder)).rejects.toThrow("README.md exists");
    expect(readdirSync(folder)).toEqual(["README.md"]);
  });
});

it("opens the stored sample of version 1, whole", async () => {
  const location = { root: repo("fixtures", "stored", "bank", "v1"), userFolder: tempFolder() };
  const bank = await openBank(location);
  expect(bank.problems).toEqual([]);
  expect(bank.patterns.at(-1)).toMatchObject({ id: "P101", name: "Clock Skew", checklist: { length: 2 } });
  expect(bank.trajectories[0]).toMatchObject({
    domain: "billing",
    pattern: "P03",
    symptom: "Receipts are sent twice",
    root_cause: "Each reconnect adds a listener",
    fix: "Register once",
    key_insight: "The count grew with uptime",
  });
  expect(await listRules(location)).toMatchObject({ rules: [{ name: "real-database", applies_to: ["*.test.ts"] }] });
  expect(await readSession(location)).toMatchObject({ step: "done", events: { length: 9 } });
});
