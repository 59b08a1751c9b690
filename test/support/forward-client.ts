import { randomUUID } from 'node:crypto';
import { connect, type Socket } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import { decodeMultiStream, encode } from '@msgpack/msgpack';
import pLimit from 'p-limit';

interface ForwardOptions {
  readonly host?: string;
  readonly port: number;
  /** The address to connect from. */
  readonly localAddress?: string;
  /** How long to wait for an acknowledgement before the chunk is sent again. */
  readonly ackTimeoutMs?: number;
}

interface Connection {
  readonly socket: Socket;
  readonly answers: AsyncIterator<unknown>;
}

const connectTimeoutMs = 1000;
const resendDelayMs = 100;

/** Stands in for Fluent Bit: one connection, one chunk at a time, each sent until it is acknowledged. */
export class ForwardClient {
  /** How many chunks were written to a connection and never acknowledged. Each may arrive twice. */
  unacknowledged = 0;
  readonly #options: ForwardOptions;
  readonly #inTurn = pLimit(1);
  #connection: Connection | undefined;
  #closed = false;

  constructor(options: ForwardOptions) {
    this.#options = options;
  }

  /** Resolves once Fluentd has acknowledged the records, and rejects only when the client is closed. */
  async send(tag: string, records: readonly unknown[]): Promise<void> {
    const chunk = randomUUID();
    const time = Math.floor(Date.now() / 1000);
    const message = encode([tag, records.map((record) => [time, record]), { chunk }], {
      maxDepth: 10_000,
      ignoreUndefined: true,
    });
    await this.#inTurn(async () => {
      while (!(await this.#attempt(message, chunk))) await delay(resendDelayMs);
    });
  }

  close(): void {
    this.#closed = true;
    this.#connection?.socket.destroy();
  }

  async #attempt(message: Uint8Array, chunk: string): Promise<boolean> {
    if (this.#closed) throw new Error('The forward client was closed before an acknowledgement came.');
    const { socket, answers } = (this.#connection ??= this.#connect());
    const deadline = setTimeout(() => socket.destroy(), this.#options.ackTimeoutMs ?? 30_000);
    socket.write(message, (error) => {
      if (!error) this.unacknowledged += 1;
    });
    const answer = await answers.next().catch(() => undefined);
    clearTimeout(deadline);
    if ((answer?.value as { ack?: string } | undefined)?.ack === chunk) {
      this.unacknowledged -= 1;
      return true;
    }
    socket.destroy();
    this.#connection = undefined;
    return false;
  }

  #connect(): Connection {
    const { host = '127.0.0.1', port, localAddress } = this.#options;
    const socket = connect({ host, port, localAddress, noDelay: true, timeout: connectTimeoutMs });
    socket.on('timeout', () => socket.destroy()).on('connect', () => socket.setTimeout(0));
    // An error also ends `answers`, which is where it is handled.
    socket.on('error', () => undefined);
    return { socket, answers: decodeMultiStream(socket) };
  }
}
