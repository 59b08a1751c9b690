import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';

/** A port in front of a server, which can be shut as in an outage. */
export class Door {
  readonly #sockets = new Set<Socket>();
  readonly #server;

  constructor(
    readonly port: number,
    serve: (socket: Socket) => void,
  ) {
    this.#server = createServer((socket) => {
      this.#sockets.add(socket.on('error', () => socket.destroy()));
      serve(socket);
    });
  }

  async open(): Promise<void> {
    await once(this.#server.listen(this.port, '127.0.0.1'), 'listening');
  }

  shut(): void {
    this.#server.close();
    for (const socket of this.#sockets) socket.resetAndDestroy();
    this.#sockets.clear();
  }
}
