import { readFileSync } from 'node:fs';
import { imageFields, podSecurityContext } from '../../src/workloads/aggregator/pod.js';
import { inRepository } from '../../test/support/paths.js';

export const relay = { name: 'relay', port: 8080 } as const;

const metadata = { name: relay.name, labels: { app: relay.name } };

/** On Fluentd's image, so that the demo pulls no other. */
export function relayPod(fluentdService: string): object {
  const script = readFileSync(inRepository('scripts/demo/relay.rb'), 'utf8');
  const container = {
    name: relay.name,
    ...imageFields(undefined),
    command: ['ruby', '-e', script, fluentdService],
    readinessProbe: { tcpSocket: { port: relay.port }, periodSeconds: 1 },
    resources: { requests: { cpu: '10m', memory: '50M' }, limits: { cpu: '500m', memory: '200M' } },
    securityContext: { allowPrivilegeEscalation: false, capabilities: { drop: ['ALL'] } },
  };
  return {
    metadata,
    spec: {
      containers: [container],
      securityContext: podSecurityContext({}),
      automountServiceAccountToken: false,
      terminationGracePeriodSeconds: 1,
    },
  };
}

export const relayService = { metadata, spec: { selector: metadata.labels, ports: [{ port: relay.port }] } };
