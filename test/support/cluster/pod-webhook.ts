import { once } from 'node:events';
import { mkdtempSync, readFileSync } from 'node:fs';
import { createServer, type Server } from 'node:https';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { mustRun } from '../command.js';
import { type Environment, nodeAddress } from './environment.js';
import type { Address, Json } from './kube.js';

/** The real checker, with this Ruby run first. */
function checkerAfter(code: string): Json[] {
  const value = ['ruby', '-e', `${code}; load "/fluentd/bulkhead/check.rb"`, '--', '--serve'];
  return [{ op: 'replace', path: '/spec/containers/0/command', value }];
}

/** JSON Patch operations on a check pod. */
export const podFaults = {
  hang: [{ op: 'replace', path: '/spec/containers/0/command', value: ['sleep', '3600'] }],
  unschedulable: [{ op: 'add', path: '/spec/nodeSelector', value: { pool: 'absent' } }],
  oldImage: checkerAfter('require "fluent/version"; Fluent.const_set(:VERSION, "1.14.6")'),
  freezing: checkerAfter(
    '$stdin.define_singleton_method(:readpartial) { |size| super(size).tap { sleep if _1.include?("frozen") } }',
  ),
  impatient: [
    {
      op: 'add',
      path: '/spec/containers/0/env/-',
      value: { name: 'BULKHEAD_CHECK_IDLE_SECONDS', value: '8' },
    },
  ],
  sidecar: [
    {
      op: 'add',
      path: '/spec/containers/0',
      value: { name: 'proxy', image: 'rig.test/busybox:1', command: ['sleep', '3600'] },
    },
  ],
} as const;

/** A mutating webhook that does to one namespace's check pods what a service mesh or a full cluster would. */
export class CheckPodWebhook {
  readonly #environment: Environment;
  readonly #address: Address;
  #server: Server | undefined;
  #patch: readonly Json[] = [];
  #left = 0;

  constructor(environment: Environment, namespace: string) {
    this.#environment = environment;
    this.#address = { kind: 'MutatingWebhookConfiguration', name: namespace };
  }

  /** Patches the next `count` check pods. */
  inject(patch: readonly Json[], count = Infinity): void {
    this.#patch = patch;
    this.#left = count;
  }

  clear(): void {
    this.#left = 0;
  }

  async start(): Promise<void> {
    const { key, cert } = await selfSigned(mkdtempSync(join(this.#environment.build, 'webhook-')));
    const server = createServer({ key, cert }, (request, response) => {
      json(request).then(
        (review) => response.setHeader('content-type', 'application/json').end(this.#answer(review)),
        () => response.destroy(),
      );
    });
    // The API server does not retry a call on a connection that was just being closed.
    server.keepAliveTimeout = 0;
    this.#server = server;
    await once(server.listen(0, nodeAddress), 'listening');
    const { port } = server.address() as AddressInfo;
    const webhook = {
      name: 'faults.test.bulkhead',
      admissionReviewVersions: ['v1'],
      sideEffects: 'None',
      clientConfig: { url: `https://${nodeAddress}:${port}/`, caBundle: cert.toString('base64') },
      namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': this.#address.name } },
      objectSelector: { matchLabels: { 'app.kubernetes.io/component': 'fluentd-configcheck' } },
      rules: [{ apiGroups: [''], apiVersions: ['v1'], operations: ['CREATE'], resources: ['pods'] }],
    };
    await this.#environment.kube.apply(this.#address, { webhooks: [webhook] });
  }

  async stop(): Promise<void> {
    await this.#environment.kube.delete(this.#address);
    this.#server?.close().closeAllConnections();
  }

  #answer(review: unknown): string {
    const { uid } = (review as { request: { uid: string } }).request;
    const patch = Buffer.from(JSON.stringify(this.#patch)).toString('base64');
    const change = this.#left-- > 0 ? { patchType: 'JSONPatch', patch } : {};
    return JSON.stringify({
      apiVersion: 'admission.k8s.io/v1',
      kind: 'AdmissionReview',
      response: { uid, allowed: true, ...change },
    });
  }
}

async function selfSigned(folder: string): Promise<{ key: Buffer; cert: Buffer }> {
  const [key, cert] = [join(folder, 'key.pem'), join(folder, 'cert.pem')];
  const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=webhook -addext subjectAltName=IP:${nodeAddress}`;
  await mustRun(['openssl', ...request.split(' '), '-keyout', key, '-out', cert]);
  return { key: readFileSync(key), cert: readFileSync(cert) };
}
