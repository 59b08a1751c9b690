import type { PieceContext } from '../../src/fluentd/plugins/writing/compiled.js';

/** An administrator's context in namespace `shop`, with the given Secrets. */
export function pieceContext(
  changes: Partial<PieceContext> = {},
  secrets: Readonly<Record<string, Readonly<Record<string, string | Buffer>>>> = {},
): PieceContext {
  return {
    namespace: 'shop',
    controlNamespace: 'logging',
    trust: 'trusted',
    secrets: new Map(
      Object.entries(secrets).map(([name, data]) => [
        name,
        new Map(Object.entries(data).map(([key, value]) => [key, Buffer.from(value)])),
      ]),
    ),
    partial: false,
    workers: 1,
    rawFilterEnabled: true,
    logKey: 'message',
    aggregator: { hosts: [], ports: [] },
    ...changes,
  };
}

export function valueFrom(name: string, key: string, optional?: boolean) {
  return { valueFrom: { secretKeyRef: { name, key, optional } } };
}

export function mountFrom(name: string, key: string) {
  return { mountFrom: { secretKeyRef: { name, key } } };
}
