/** `npm start`: serves the built add-in for real Excel, and says how to load it there. */
import path from "node:path";
import { logErrorMessage } from "office-addin-cli";
import { getHttpsServerOptions } from "office-addin-dev-certs";
import { DEVELOPMENT_URL } from "../src/cli/site/address";
import { serveAddin } from "./serve-addin";

const ROOT = path.resolve(__dirname, "..");
const MANIFEST = path.join(ROOT, "manifest.xml");
const PORT = Number(new URL(DEVELOPMENT_URL).port);

const STEPS = `GPU Economics is served at ${DEVELOPMENT_URL} until you press Ctrl+C.
Load ${MANIFEST} into Excel once:

On the web
  Home > Add-ins > More Settings > Upload My Add-in, and choose the manifest.
  If the browser asks, let the page reach your local network.

On a Mac
  Copy the manifest into ~/Library/Containers/com.microsoft.Excel/Data/Documents/wef
  (make that folder if it is missing). Restart Excel, then Home > Add-ins > GPU Economics.

On Windows
  Put the manifest in a folder and share the folder. In Excel, add its network path under
  File > Options > Trust Center > Trust Center Settings > Trusted Add-in Catalogs, and tick
  Show in Menu. Restart Excel, then Home > Add-ins > Advanced > Shared Folder > GPU Economics.

Then choose GPU Economics on the Home tab.`;

async function start(): Promise<void> {
  console.log("Excel needs HTTPS. The first time, you may be asked to trust a certificate for localhost.");
  await serveAddin(path.join(ROOT, "dist/addin"), await getHttpsServerOptions(), PORT);
  console.log(STEPS);
}

start().catch((error: NodeJS.ErrnoException) => {
  const isTaken = error.code === "EADDRINUSE";
  logErrorMessage(isTaken ? `The manifest needs port ${PORT}. Stop the program that is using it.` : error);
  process.exitCode = 1;
});
