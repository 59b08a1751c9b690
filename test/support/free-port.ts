import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server } from 'node:net';

/** Fluentd's workers count up from a port, so each caller gets several. */
const blockSize = 8;

async function tryListen(port: number): Promise<Server | undefined> {
  const server = createServer().listen(port, '127.0.0.1');
  try {
    await once(server, 'listening');
    return server;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    return undefined;
  }
}

/**
 * A port that nothing listens on, and that no other caller gets while this process lives. It is below the
 * ephemeral range, so no outgoing connection takes it.
 */
export async function freePort(): Promise<number> {
  for (;;) {
    // `fetch` refuses 10080.
    const block = 10_100 + blockSize * randomInt(1200);
    // A listener on the block's first port keeps other processes off the rest.
    const reservation = (await tryListen(block))?.unref();
    const probe = reservation && (await tryListen(block + 1));
    if (!probe) continue;
    await once(probe.close(), 'close');
    return block + 1;
  }
}
