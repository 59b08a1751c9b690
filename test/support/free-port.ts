import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';

/** A port that nothing listens on. It is below the ephemeral range, so no outgoing connection takes it. */
export async function freePort(): Promise<number> {
  for (;;) {
    // `fetch` refuses 10080.
    const port = randomInt(10_100, 20_000);
    const server = createServer().listen(port, '127.0.0.1');
    try {
      await once(server, 'listening');
      await once(server.close(), 'close');
      return port;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    }
  }
}
