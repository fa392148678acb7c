/**
 * Opens the built add-in on the stand-in for Excel.
 *
 *   const excel = await openExcel({ mode: "web" });
 *   await excel.type("A1", "=TOKENCOST(8,2000)");
 *   expect(await excel.value("A1")).toBeCloseTo(1.11111111, 8);
 *   await excel.close();
 *
 * Each member of test/host/page/controls.ts is here as an async method that waits for the workbook to settle.
 * A page error, a breach of the page's security policy or a call that the stand-in lacks fails the next step.
 */
import Papa from "papaparse";
import type { Frame } from "playwright-core";
import type { Controls } from "../host/page/controls";
import { CONNECT_SCRIPT, serveHost, type ServerOptions } from "../host/server";
import type { Value } from "../host/setup";
import { openContext } from "./harness-browser";

export interface ExcelOptions extends Omit<ServerOptions, "port" | "offline"> {
  colorScheme?: "light" | "dark";
  forcedColors?: "active" | "none";
  /** The pane is opened with the ribbon button unless this is set. */
  paneClosed?: boolean;
}

type Remote = {
  [Name in keyof Controls]: (
    ...values: Parameters<Controls[Name]>
  ) => Promise<Awaited<ReturnType<Controls[Name]>>>;
};

/** Runs in the page. JSON text crosses to it far faster than Playwright's own encoding. */
async function useControl([name, json]: string[]) {
  const standIn = Reflect.get(window, "standIn");
  await standIn.settled();
  const result = await standIn[name](...JSON.parse(json).map((value: unknown) => value ?? undefined));
  if (result === undefined) await standIn.settled();
  return JSON.stringify([result]);
}

export async function openExcel({ colorScheme, forcedColors, paneClosed, ...options }: ExcelOptions = {}) {
  const server = await serveHost(options);
  const permissions = ["clipboard-read", "clipboard-write"];
  const { context, requests } = await openContext({
    locale: options.locale ?? "en-US",
    colorScheme,
    forcedColors,
    permissions,
  });
  context.on("close", server.close);
  const errors: string[] = [];
  context.on("weberror", (failure) => errors.push(failure.error().stack || failure.error().message));
  await context.addInitScript(CONNECT_SCRIPT);
  const page = await context.newPage();

  function throwPageErrors() {
    if (errors.length > 0) throw new Error(`The page failed:\n${errors.splice(0).join("\n")}`);
  }

  async function control(name: string, ...values: unknown[]) {
    const json = await page.evaluate(useControl, [name, JSON.stringify(values)]).finally(throwPageErrors);
    return JSON.parse(json)[0] ?? undefined;
  }

  await page.goto(server.url);
  await page.waitForFunction("window.standIn").finally(throwPageErrors);
  await control("started");
  const pane = page.frame("pane") as Frame;
  const openPane = () => page.locator("#ribbon-button").click();
  if (!paneClosed) await openPane();

  const names: string[] = await page.evaluate("Object.keys(standIn)");
  const controls = Object.fromEntries(
    names.map((name) => [name, (...values: unknown[]) => control(name, ...values)]),
  ) as Remote;

  return {
    ...controls,
    page,
    pane,
    requests,
    openPane,
    /** Pastes rows, or CSV text split into cells, at A1 or at an address such as "Bill!A3". */
    paste(data: string | (Value | null)[][], at?: string) {
      const rows = typeof data === "string" ? Papa.parse<string[]>(data.replace(/\r?\n$/, "")).data : data;
      return controls.paste(rows, at);
    },
    /** Starts the add-in afresh in the same workbook. */
    async reloadPane() {
      await pane.goto(pane.url());
      await controls.started();
    },
    async screenshot(path: string) {
      await controls.settled();
      await page.screenshot({ path });
    },
    /** The whole height of the pane. */
    async paneScreenshot(path: string) {
      await controls.settled();
      const viewport = page.viewportSize() as { width: number; height: number };
      const hidden: number = await pane.evaluate("document.documentElement.scrollHeight - innerHeight");
      await page.setViewportSize({ ...viewport, height: viewport.height + Math.max(0, hidden) });
      await page.locator("iframe[name=pane]").screenshot({ path });
      await page.setViewportSize(viewport);
    },
    async close() {
      await context.close();
      throwPageErrors();
    },
  };
}

export type Excel = Awaited<ReturnType<typeof openExcel>>;
