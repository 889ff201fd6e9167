// Serves a built site on loopback, under a sub-path as a static host might.
import { once } from "node:events";
import { createServer } from "node:http";
import sirv from "sirv";

const SUB_PATH = "/some/where/";

/**
 * @param {string} directory
 * @param {number} port 0 for any free port
 * @returns {Promise<{url: string, close: () => void}>}
 */
export async function serve(directory = process.env.WARREN_DIST ?? "dist", port = Number(process.env.WARREN_PORT ?? 0)) {
  const files = sirv(directory, { dev: true });
  const server = createServer((request, response) => {
    if (!request.url?.startsWith(SUB_PATH)) return void response.writeHead(404).end();
    request.url = request.url.slice(SUB_PATH.length - 1);
    // Pages of other origins may then use the widget.
    response.setHeader("Access-Control-Allow-Origin", "*");
    files(request, response);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${address.port}${SUB_PATH}`, close: () => void server.close().closeAllConnections() };
}
