import type { Socket } from 'node:net';

export const kafkaErrors = { tooLarge: 10, notEnoughReplicas: 19, notAuthorized: 29 } as const;

const apis = { produce: 0, fetch: 1, metadata: 3, versions: 18 } as const;
const unsupportedVersion = 35;
/** The default of a broker's `message.max.bytes`. */
const largestBatch = 1_048_588;
const batchHeaderBytes = 57;

class Reader {
  #at = 0;

  constructor(readonly bytes: Buffer) {}

  take(count: number): Buffer {
    return this.bytes.subarray(this.#at, (this.#at += Math.max(count, 0)));
  }

  int(bytes: number): number {
    return this.take(bytes).readIntBE(0, bytes);
  }

  varint(): number {
    let value = 0;
    for (let shift = 0, byte = 0x80; byte & 0x80; shift += 7) {
      byte = this.take(1).readUInt8();
      value |= (byte & 0x7f) << shift;
    }
    return (value >>> 1) ^ -(value & 1);
  }

  string(): string {
    return this.take(this.int(2)).toString();
  }

  list<T>(read: () => T): T[] {
    return Array.from({ length: Math.max(this.int(4), 0) }, read);
  }
}

function int(bytes: number, value: number): Buffer {
  const buffer = Buffer.alloc(bytes);
  buffer.writeIntBE(value, 0, bytes);
  return buffer;
}

const join = (...parts: readonly Buffer[]): Buffer => Buffer.concat(parts);
const string = (text: string): Buffer => join(int(2, text.length), Buffer.from(text));
const list = (items: readonly Buffer[]): Buffer => join(int(4, items.length), ...items);

function valuesOf(batch: Buffer): string[] {
  const reader = new Reader(batch.subarray(batchHeaderBytes));
  return reader.list(() => {
    const record = new Reader(reader.take(reader.varint()));
    record.take(1);
    record.varint();
    record.varint();
    record.take(record.varint());
    return record.take(record.varint()).toString();
  });
}

/** Speaks what a producer needs of Kafka's protocol. Every topic has two partitions. */
export class KafkaBroker {
  readonly values: string[] = [];
  /** The error code for a batch to this partition. */
  errorFor: (partition: number) => number = () => 0;

  constructor(readonly port: number) {}

  serve(socket: Socket): void {
    let unread: Buffer = Buffer.alloc(0);
    socket.on('data', (more: Buffer) => {
      unread = join(unread, more);
      while (unread.length >= 4 && unread.length >= 4 + unread.readInt32BE()) {
        const request = new Reader(unread.subarray(4, 4 + unread.readInt32BE()));
        unread = unread.subarray(4 + request.bytes.length);
        const [api, version, id] = [request.int(2), request.int(2), request.take(4), request.string()];
        const answer = join(id, this.#answer(api, version, request));
        socket.write(join(int(4, answer.length), answer));
      }
    });
  }

  #answer(api: number, version: number, request: Reader): Buffer {
    if (api === apis.produce) return this.#produce(request);
    if (api === apis.metadata) return this.#metadata(request);
    const offered = [
      [apis.produce, 3],
      [apis.fetch, 4],
      [apis.metadata, 1],
      [apis.versions, 0],
    ] as const;
    const ranges = offered.map(([key, only]) => join(int(2, key), int(2, only), int(2, only)));
    return join(int(2, version > 0 ? unsupportedVersion : 0), list(ranges));
  }

  #metadata(request: Reader): Buffer {
    const node = int(4, 1);
    const partitions = [0, 1].map((at) => join(int(2, 0), int(4, at), node, list([node]), list([node])));
    const topics = request.list(() => join(int(2, 0), string(request.string()), int(1, 0), list(partitions)));
    return join(list([join(node, string('127.0.0.1'), int(4, this.port), int(2, -1))]), node, list(topics));
  }

  #produce(request: Reader): Buffer {
    request.string();
    request.take(6);
    const partition = (): Buffer => {
      const [index, batch] = [request.int(4), request.take(request.int(4))];
      const error = batch.length > largestBatch ? kafkaErrors.tooLarge : this.errorFor(index);
      if (!error) this.values.push(...valuesOf(batch));
      return join(int(4, index), int(2, error), Buffer.alloc(16));
    };
    const topics = request.list(() => join(string(request.string()), list(request.list(partition))));
    return join(list(topics), int(4, 0));
  }
}
