/** Microsoft's validator is a web service and no schema ships offline, so the rules are checked here. */
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { OfficeAddinManifest } from "office-addin-manifest";
import { DEVELOPMENT_URL } from "../src/cli/site/address";
import { ROOT } from "./support/files";

const FILE = path.join(ROOT, "manifest.xml");
const xml = readFileSync(FILE, "utf8").replace(/<!--.*?-->/gs, "");

const all = (pattern: RegExp) => [...xml.matchAll(pattern)].map(([, found]) => found);
const inside = (tag: string) => all(new RegExp(`<${tag}(?: [^>]*)?>(.*?)</${tag}>`, "gs")).join("");
const valuesIn = (tag: string) =>
  [...inside(tag).matchAll(/DefaultValue="([^"]*)"/g)].map(([, value]) => value);
const built = (url: string) => path.join(ROOT, "dist/addin", url.slice(DEVELOPMENT_URL.length));

test("is a task pane add-in for Excel, of the package's version", async () => {
  const { version } = JSON.parse(readFileSync(path.join(ROOT, "package.json"), "utf8"));
  expect(await OfficeAddinManifest.readManifestFile(FILE)).toMatchObject({
    id: expect.stringMatching(/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/),
    officeAppType: "TaskPaneApp",
    hosts: ["Workbook"],
    displayName: "GPU Economics",
    permissions: "ReadWriteDocument",
    version: expect.stringMatching(`^${version}\\.\\d+$`),
  });
});

test("requires a shared runtime and ExcelApi 1.12", () => {
  expect(all(/<Set (.*?)\/>/g)).toEqual([
    'Name="SharedRuntime" MinVersion="1.1"',
    'Name="ExcelApi" MinVersion="1.12"',
  ]);
});

test("has one long-lived runtime, first in its host, for the functions, the commands and the pane", () => {
  const runtimes = all(
    /<Host xsi:type="Workbook">\s*<Runtimes>\s*<Runtime resid="([^"]*)" lifetime="long"\/>\s*<\/Runtimes>/g,
  );
  expect(runtimes).toHaveLength(1);
  expect(all(/<Page>\s*<SourceLocation resid="([^"]*)"/g)).toEqual(runtimes);
  expect(all(/<FunctionFile resid="([^"]*)"/g)).toEqual(runtimes);
  expect(all(/<Action xsi:type="ShowTaskpane">\s*<SourceLocation resid="([^"]*)"/g)).toEqual(runtimes);
  expect(xml).not.toContain("TaskpaneId");
});

test("has no namespace, not even an empty one", () => {
  expect(xml).not.toContain("Namespace");
});

test("defines each resource that it uses, once, and no other", () => {
  const defined = all(/<bt:\w+ id="([^"]*)"/g);
  expect([...new Set(all(/resid="([^"]*)"/g))].sort()).toEqual(defined.sort());
  expect(defined.filter((id) => id.length > 32)).toEqual([]);
});

test.each([
  ["bt:ShortStrings", 125],
  ["bt:LongStrings", 250],
])("keeps %s within %i characters", (tag, most) => {
  expect(valuesIn(tag)).not.toHaveLength(0);
  expect(valuesIn(tag).filter(({ length }) => length === 0 || length > most)).toEqual([]);
});

test("points only at built files, over HTTPS", () => {
  const urls = all(/DefaultValue="(\w+:\/\/[^"]*)"/g);
  expect(urls).toContain(`${DEVELOPMENT_URL}functions.json`);
  expect(urls.filter((url) => !url.startsWith(DEVELOPMENT_URL) || !existsSync(built(url)))).toEqual([]);
});

test.each([16, 32, 64, 80])("has a PNG icon of %i px", (size) => {
  const url = `${DEVELOPMENT_URL}assets/icon-${size}.png`;
  const png = readFileSync(built(url));
  expect(xml).toContain(url);
  expect([png.toString("ascii", 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([
    "PNG",
    size,
    size,
  ]);
});

test("the lockfile has no telemetry package and names no registry", () => {
  const lockfile = readFileSync(path.join(ROOT, "package-lock.json"), "utf8");
  expect(lockfile.match(/applicationinsights|"resolved":/g)).toBeNull();
});
