import { once } from "node:events";
import { readFileSync } from "node:fs";
import { get } from "node:https";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { generateCertificates } from "office-addin-dev-certs";
import { serveAddin } from "../../scripts/serve-addin";
import { scratchFolder } from "../support/files";

const [keys, site] = [scratchFolder(), scratchFolder()];

test("serves the add-in over HTTPS on loopback, with CORS and cacheable icons", async () => {
  // These are only written to the scratch folder. Nothing is installed or trusted.
  const files = ["ca.crt", "localhost.crt", "localhost.key"].map(keys.path);
  jest.spyOn(console, "log").mockImplementation();
  await generateCertificates(...files);
  const [ca, cert, key] = files.map((file) => readFileSync(file));
  site.write("functions.json", "{}");
  site.write("icon-32.png", "");

  const server = await serveAddin(site.path(), { cert, key }, 0);
  const { address, port } = server.address() as AddressInfo;
  const ask = async (path: string) => {
    const [response] = await once(
      get({ host: address, servername: "localhost", port, path, ca, agent: false }),
      "response",
    );
    return { status: response.statusCode, body: await text(response), ...response.headers };
  };
  try {
    expect(address).toBe("127.0.0.1");
    expect(await ask("/functions.json")).toMatchObject({
      status: 200,
      body: "{}",
      "access-control-allow-origin": "*",
    });
    expect(await ask("/icon-32.png")).toMatchObject({ status: 200, "cache-control": "max-age=3600" });
    expect(await ask("/missing.js")).toMatchObject({ status: 404 });
    await expect(serveAddin(site.path(), { cert, key }, port)).rejects.toMatchObject({ code: "EADDRINUSE" });
  } finally {
    server.close();
  }
});
