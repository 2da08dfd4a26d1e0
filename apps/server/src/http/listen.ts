import { once } from "node:events";
import { createServer, type RequestListener, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { SettingsError } from "../settings";

const GRACE_MS = 10_000;

export interface Listener {
  url: string;
  /** Takes no more connections, and lets the requests under way finish. */
  close(): Promise<void>;
}

export async function listen(handle: RequestListener, host: string, port: number): Promise<Listener> {
  const open = new Set<ServerResponse>();
  // Idle connections outlive those of most clients and proxies, so that none is closed just as it is reused.
  const server = createServer({ requestTimeout: 120_000, keepAliveTimeout: 65_000 }, (request, response) => {
    response.shouldKeepAlive &&= server.listening;
    open.add(response.once("close", () => open.delete(response)));
    handle(request, response);
  });

  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const reason = code === "EADDRINUSE" ? "another program is using it" : code;
    throw new SettingsError(`Cannot listen on ${host}, port ${port}: ${reason}. Choose another --port or --host.`);
  }

  const address = server.address() as AddressInfo;
  return {
    url: `http://${address.family === "IPv6" ? `[${address.address}]` : address.address}:${address.port}`,
    async close() {
      for (const response of open) response.shouldKeepAlive = false;
      const deadline = setTimeout(() => server.closeAllConnections(), GRACE_MS);
      await once(server.close(), "close");
      clearTimeout(deadline);
    },
  };
}
