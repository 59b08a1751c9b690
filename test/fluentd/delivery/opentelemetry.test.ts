import { describe, expect, test } from 'vitest';
import { buffer, deliveryForFile, message, mountFrom, valueFrom } from './delivery.js';
import { makeCertificates } from './servers/certificates.js';
import { OtlpReceiver } from './servers/otlp.js';
import { serve } from './servers/stand-in.js';

const delivery = await deliveryForFile();
const { host, servers } = delivery;
const certificates = await makeCertificates(servers.folder());
const token = 'Bearer made-up #token "1"';
const [traceId, spanId] = ['0af7651916cd43dd8448eb211c80319c', 'b7ad6b7169203331'];

async function sending(
  namespace: string,
  { path = '', given = token, ...more }: Record<string, unknown> = {},
) {
  const receiver = new OtlpReceiver(token);
  const opentelemetry = {
    endpoint: `https://localhost:${await serve(receiver, servers, certificates, { mutual: true })}${String(path)}`,
    tls_ca_cert_path: mountFrom('ca.crt'),
    tls_client_cert_path: mountFrom('tls.crt'),
    tls_private_key_path: mountFrom('tls.key'),
    secretHeaders: { Authorization: valueFrom('token') },
    buffer,
    ...more,
  };
  const secret = { ...certificates.secret, token: `${String(given)}\n` };
  const source = await delivery.apply(namespace, { output: { opentelemetry }, secret });
  return { source, arrived: (count: number) => delivery.arrived(count, () => receiver.logs) };
}

describe.concurrent('the opentelemetry Output', () => {
  test("gives a pod's line its resource, time, severity and trace", async () => {
    const { source, arrived } = await sending('whole', {
      resource_attributes: { 'k8s.cluster.name': 'north' },
    });
    const kubernetes = {
      namespace_name: 'whole',
      pod_name: 'web-0',
      pod_id: 'uid-1',
      container_name: 'app',
      host: 'node-1',
      docker_id: 'abc',
      container_image: 'registry.example.com:5000/shop/web:1.2@sha256:00',
      labels: { 'app.kubernetes.io/name': 'web' },
      annotations: { 'resource.opentelemetry.io/service.version': '7', other: 'left out' },
    };
    await source.send(1, {
      message,
      kubernetes,
      stream: 'stderr',
      logtag: 'F',
      level: 'WARN',
      trace_id: traceId,
      spanId,
    });

    const [log] = await arrived(1);
    expect(log).toMatchObject({ path: '/v1/logs', encoding: 'gzip', body: message, traceId, spanId });
    expect(log).toMatchObject({ severityText: 'WARN', severityNumber: 13 });
    expect(Math.abs(Number(log?.['timeUnixNano']) / 1e6 - Date.now())).toBeLessThan(600_000);
    expect(log?.['attributes']).toEqual({ source: source.id, seq: 1n, 'log.iostream': 'stderr' });
    expect(log?.['resource']).toEqual({
      'k8s.cluster.name': 'north',
      'k8s.namespace.name': 'whole',
      'k8s.pod.name': 'web-0',
      'k8s.pod.uid': 'uid-1',
      'k8s.container.name': 'app',
      'k8s.node.name': 'node-1',
      'k8s.pod.label.app.kubernetes.io/name': 'web',
      'container.id': 'abc',
      'container.image.name': 'registry.example.com:5000/shop/web',
      'container.image.tags': ['1.2'],
      'service.name': 'web',
      'service.namespace': 'whole',
      'service.version': '7',
    });
  });

  test('keeps the type of every value, and what is no trace id as an attribute', async () => {
    const { source, arrived } = await sending('odd', {
      path: '/otlp/v1/logs/',
      compress: 'none',
      body_key: 'text',
    });
    const values = { list: [1.5, false, null, {}], empty: '', trace_id: 'short' };
    const deep = Array.from({ length: 60 }).reduce<unknown>((inner) => ({ inner }), 'end');
    await source.sendEach([
      { text: 'first', minus: -5, level: 30, deep, ...values },
      { text: Buffer.from([0x61, 0xff]), traceparent: `00-${traceId}-${spanId}-01`, level: 'odd' },
      { message },
    ]);

    const [first, second, third] = await arrived(3);
    expect(first).toMatchObject({
      path: '/otlp/v1/logs',
      encoding: undefined,
      body: 'first',
      traceId: undefined,
    });
    expect(first?.['attributes']).toMatchObject({ minus: -5n, level: 30n, ...values });
    expect(JSON.stringify(first?.['attributes'], ['deep', 'inner']).match(/inner/g)).toHaveLength(60);
    expect(second).toMatchObject({ body: 'a\uFFFD', traceId, spanId, flags: 1, severityText: 'odd' });
    expect(third).toMatchObject({ body: { message, seq: 3n }, attributes: {} });
  });

  test('reports a wrong token without showing it', async () => {
    const { source } = await sending('denied', { given: 'Bearer wrong-made-up-token' });
    await source.send();
    await delivery.failsWith('denied', /401/);
    const report = await host.flowWhere('flow:denied:logs', () => true);
    expect(JSON.stringify(report) + host.log).not.toContain('wrong-made-up-token');
  });
});
