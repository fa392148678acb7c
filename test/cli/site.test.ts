import { existsSync, readFileSync } from "node:fs";
import { OfficeAddinManifest } from "office-addin-manifest";
import { cli } from "../support/cli";
import { scratchFolder } from "../support/files";

const folder = scratchFolder();
const SITE = "https://tools.example.com/finance/gpu/";

function site(name: string, ...flags: string[]) {
  const result = cli(["site", "--url", SITE.slice(0, -1), "--out", folder.path(name), ...flags]);
  return { ...result, read: (file: string) => readFileSync(folder.path(`${name}/${file}`), "utf8") };
}

test("every address in the manifest and every help link is a file of the site", () => {
  const { read } = site("plain");
  const helpLinks = JSON.parse(read("functions.json")).functions.map(({ helpUrl }) => helpUrl);
  const addresses = [...read("manifest.xml").matchAll(/DefaultValue="(https:[^"]*)"/g)].map(
    (match) => match[1],
  );
  expect(helpLinks).toContain(`${SITE}help/TOKENCOST.html`);
  expect(addresses).toContain(`${SITE}taskpane.html`);
  expect(
    [...addresses, ...helpLinks].filter((url) => !existsSync(url.replace(SITE, folder.path("plain/")))),
  ).toEqual([]);
  expect(read("manifest.xml")).not.toContain("Namespace");
});

test("a namespace reaches the manifest, the pane and the help", () => {
  const { read } = site("named", "--namespace", "gpu");
  expect(read("manifest.xml")).toMatch(
    /<\/Metadata>\s*<Namespace resid="Namespace"\/>[^]*id="Namespace" DefaultValue="GPU"/,
  );
  expect(read("taskpane.html")).toContain('data-namespace="GPU"');
  expect(read("help/TOKENCOST.html")).toContain("=GPU.TOKENCOST(8, 2000)");
});

test("one address keeps one add-in id, and another gets its own", async () => {
  site("first");
  site("again");
  site("other", "--url", "https://example.com/a&b");
  const [first, again, other] = await Promise.all(
    ["first", "again", "other"].map((name) =>
      OfficeAddinManifest.readManifestFile(folder.path(`${name}/manifest.xml`)),
    ),
  );
  expect(first.id).toMatch(/^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/);
  expect([again.id === first.id, other.id === first.id]).toEqual([true, false]);
  expect(other.supportUrl).toBe("https://example.com/a&b/help/index.html");
});

test("a folder that holds files is written over only with --force", () => {
  site("twice");
  expect(site("twice")).toMatchObject({ status: 2, stderr: expect.stringContaining("--force") });
  expect(site("twice", "--force").status).toBe(0);
});

test.each([
  ["--url", "http://example.com"],
  ["--url", "https://example.com/?a=1"],
  ["--url", "example.com"],
  ["--namespace", 'a"b'],
])("%s %s is refused, and nothing is written", (flag, value) => {
  expect(site("refused", flag, value)).toMatchObject({ status: 2, stderr: expect.stringContaining(flag) });
  expect(existsSync(folder.path("refused"))).toBe(false);
});
