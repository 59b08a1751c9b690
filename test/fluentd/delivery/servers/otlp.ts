import assert from 'node:assert';
import { createRequire } from 'node:module';
import type { Reply, Request, StandIn } from './stand-in.js';

interface Codec {
  decode(bytes: Uint8Array): object;
  toObject(message: object, options: object): unknown;
  encode(message: object): { finish(): Uint8Array };
}

// OpenTelemetry's own code, generated from its .proto files. The package exports only the sending side.
const { ExportLogsServiceRequest, ExportLogsServiceResponse } = (
  createRequire(import.meta.url)('@opentelemetry/otlp-transformer/build/src/generated/root.js') as {
    opentelemetry: {
      proto: { collector: { logs: { v1: Record<`ExportLogsService${'Request' | 'Response'}`, Codec> } } };
    };
  }
).opentelemetry.proto.collector.logs.v1;

type Pairs = readonly { key: string; value: AnyValue }[];

interface AnyValue {
  readonly intValue?: string;
  readonly arrayValue?: { values?: AnyValue[] };
  readonly kvlistValue?: { values?: Pairs };
}

interface Decoded {
  readonly resourceLogs: readonly {
    resource: { attributes?: Pairs };
    scopeLogs: { logRecords: { body: AnyValue; attributes?: Pairs; traceId?: Buffer; spanId?: Buffer }[] }[];
  }[];
}

/** An integer becomes a bigint, to tell it from a double. */
function plain(value: AnyValue): unknown {
  if (value.intValue !== undefined) return BigInt(value.intValue);
  if (value.arrayValue) return (value.arrayValue.values ?? []).map(plain);
  return value.kvlistValue ? fields(value.kvlistValue.values) : (Object.values(value)[0] ?? null);
}

function fields(pairs: Pairs = []): Record<string, unknown> {
  return Object.fromEntries(pairs.map(({ key, value }) => [key, plain(value)]));
}

export function otlpAsText(bytes: Buffer): string {
  return JSON.stringify(ExportLogsServiceRequest.decode(bytes));
}

export function otlpAnswer(partialSuccess?: { rejectedLogRecords: number; errorMessage: string }): Reply {
  const body = Buffer.from(ExportLogsServiceResponse.encode({ partialSuccess }).finish());
  return { status: 200, body, headers: { 'content-type': 'application/x-protobuf' } };
}

export class OtlpReceiver implements StandIn {
  readonly logs: Record<string, unknown>[] = [];

  constructor(private readonly authorization: string) {}

  answer({ method, path, headers, bytes }: Request): Reply {
    if (headers.authorization !== this.authorization)
      return { status: 401, body: `not ${headers.authorization}` };
    assert(
      method === 'POST' && path.endsWith('/v1/logs') && headers['content-type'] === 'application/x-protobuf',
    );
    const request = ExportLogsServiceRequest.toObject(ExportLogsServiceRequest.decode(bytes), {
      longs: String,
    }) as Decoded;
    for (const { resource, scopeLogs } of request.resourceLogs) {
      for (const log of scopeLogs.flatMap(({ logRecords }) => logRecords)) {
        this.logs.push({
          ...log,
          path,
          encoding: headers['content-encoding'],
          resource: fields(resource.attributes),
          body: plain(log.body),
          attributes: fields(log.attributes),
          traceId: log.traceId?.toString('hex'),
          spanId: log.spanId?.toString('hex'),
        });
      }
    }
    return otlpAnswer();
  }
}
