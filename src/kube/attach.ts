import { once } from 'node:events';
import type { RequestOptions } from 'node:https';
import { createInterface } from 'node:readline';
import { PassThrough } from 'node:stream';
import { WebSocket } from 'ws';

export interface AttachListener {
  readonly onLine: (line: string) => void;
  /** Also after `close`, and for an attachment that was never made. */
  readonly onClose: () => void;
}

export interface Attachment {
  readonly writeLine: (line: string) => void;
  readonly close: () => void;
}

/** The first byte of a message says which stream it is of. */
const streams = { stdin: 0, stdout: 1 };
const handshakeTimeout = 10_000;

export async function attach(
  url: URL,
  options: RequestOptions,
  { onLine, onClose }: AttachListener,
): Promise<Attachment> {
  const socket = new WebSocket(url, 'v4.channel.k8s.io', {
    ...options,
    protocol: undefined,
    handshakeTimeout,
    perMessageDeflate: false,
  });
  const output = new PassThrough();
  createInterface({ input: output }).on('line', onLine);
  socket.on('message', (message: Buffer) => {
    if (message[0] === streams.stdout) output.write(message.subarray(1));
  });
  // A close follows every error.
  socket.on('error', () => undefined).on('close', onClose);
  await once(socket, 'open');
  return {
    writeLine: (line) => socket.send(Buffer.concat([Buffer.of(streams.stdin), Buffer.from(`${line}\n`)])),
    close: () => socket.terminate(),
  };
}
