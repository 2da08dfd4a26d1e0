import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { describeWithChromium, useBrowser } from "#testing/browser";
import { faultpath, tempFolder } from "#testing/cli";
import { healthyRun, loopingRun, loopingSpans } from "#testing/server";
import { serve } from "./serve";

describeWithChromium("the web view", () => {
  const open = useBrowser();

  async function drop(page, name, content) {
    const dataTransfer = await page.evaluateHandle(
      ([name, content]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([content], name));
        return transfer;
      },
      [name, content],
    );
    await page.dispatchEvent("main", "drop", { dataTransfer });
  }

  it("tells a newcomer where to send a trace, and takes a dropped file", async () => {
    const server = await serve();
    const page = await open(server.url);
    await page.getByText(`OTEL_EXPORTER_OTLP_ENDPOINT=${server.url}`).waitFor();
    await drop(page, "notes.txt", "Not a trace.");
    await page.getByText("notes.txt: it is not JSON").waitFor();
    await drop(page, "hotel.json", JSON.stringify(loopingRun("hotel")));
    expect(await page.locator(".root-evidence").innerText()).toContain("search_hotels");
  });

  it("shows an exported trace with no reload, with its trend, and opens its group", async () => {
    const server = await serve();
    const page = await open(server.url);
    await page.getByText("Send a first trace").waitFor();
    await server.export(loopingSpans(1));
    await page.locator("tbody .sparkline").waitFor();
    await server.upload(healthyRun("other"));
    await page.getByRole("link", { name: "Tool call loop" }).click();
    await page.getByText("1 run", { exact: true }).waitFor();
    await page.getByRole("link", { name: "Atlas" }).click();
    await page.locator(".graph .node", { hasText: "agent_tool_call_loop" }).click();
    await page.getByText("state.any_tool_looping == true").waitFor();
  });

  it("speaks of more groups only if it leaves some out", async () => {
    const server = await serve();
    for (const run of [loopingRun("a"), loopingRun("b"), healthyRun("c")]) await server.upload(run);
    const page = await open(server.url);
    await page.getByRole("link", { name: "Tool call loop" }).waitFor();
    expect(await page.locator("main").innerText()).not.toContain("more group");
  });

  it("keeps a mark, and exports labels and runs that eval takes", async () => {
    const server = await serve();
    const [{ key }] = (await server.upload(loopingRun("hotel"))).body.runs;
    const page = await open(`${server.url}/#/run?key=${key}`);
    await page.getByRole("button", { name: "Wrong" }).click();
    await page.getByRole("button", { name: "Save" }).click();
    await page.getByText("Marked wrong.").waitFor();
    expect((await server.get(`/api/runs/${key}`)).body.mark.outcome).toBeUndefined();
    await page.getByRole("button", { name: "Wrong" }).click();
    await page.getByRole("button", { name: "Wrong", pressed: false }).click();
    await page.getByLabel("What happened").selectOption("ok");
    await page.getByRole("button", { name: "Save" }).click();
    await page.getByText("Marked wrong:").waitFor();
    await page.reload();
    await page.getByText("Marked wrong: the run went well").waitFor();

    const cwd = tempFolder();
    const saved = new Promise((done) => {
      const saves = [];
      page.on(
        "download",
        (file) => saves.push(file.saveAs(join(cwd, file.suggestedFilename()))) === 2 && done(Promise.all(saves)),
      );
    });
    await page.getByText("Export labels").click();
    await saved;
    expect(JSON.parse(readFileSync(join(cwd, "marked.labels.jsonl"), "utf8"))).toMatchObject({ outcome: "ok" });
    const { stdout } = faultpath(["eval", "marked.jsonl", "--labels", "marked.labels.jsonl", "--json"], { cwd });
    expect(JSON.parse(stdout).detection.false_alarms).toEqual(["hotel"]);

    await page.getByRole("button", { name: "Wrong" }).click();
    await page.getByText("Marked wrong").waitFor({ state: "detached" });
    expect((await server.list("?mark=none")).total).toBe(1);
  });

  it("works behind a token, which the browser asks for as a password", async () => {
    const token = "a-token-for-this-test-only";
    const server = await serve({ token });
    expect((await server.get("/")).headers.get("www-authenticate")).toMatch(/^Basic/);
    const page = await open(server.url, { httpCredentials: { username: "", password: token } });
    await page.getByText("Send a first trace").waitFor();
    await drop(page, "hotel.json", JSON.stringify(loopingRun("hotel")));
    await page.locator(".timeline").waitFor();
  });

  it("allows no script or style but its own", async () => {
    const policy = (await (await serve()).get("/")).headers.get("content-security-policy");
    expect(policy).toMatch(/^default-src 'none'; script-src 'sha256-[^' ]+'; style-src 'sha256-[^' ]+';/);
    expect(policy).not.toContain("unsafe");
  });
});
