import { once } from "node:events";
import { createServer, type Server, type ServerOptions } from "node:https";
import sirv from "sirv";

const ICON_SECONDS = 3600;

/** Serves a built add-in to this machine only. Excel on the web fetches functions.json from another origin. */
export async function serveAddin(folder: string, certificate: ServerOptions, port: number): Promise<Server> {
  const files = sirv(folder, { dev: true });
  const server = createServer(certificate, (request, response) => {
    response.setHeader("Access-Control-Allow-Origin", "*");
    // Excel on Windows drops a ribbon icon that it may not cache.
    if (request.url?.includes("/icon-")) response.setHeader("Cache-Control", `max-age=${ICON_SECONDS}`);
    files(request, response);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return server;
}
