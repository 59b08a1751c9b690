// The story itself runs in monitoring.test.ts. This is about what the demo does to a cluster that is someone's.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, onTestFinished, test } from 'vitest';
import { demoOnCluster } from '../../scripts/demo/on-cluster.js';
import { until } from '../../scripts/demo/until.js';
import { crdManifests } from '../../src/api/crds/manifests.js';
import { KubeClient } from '../../src/kube/client.js';
import type { ApiKind } from '../../src/kube/kinds.js';
import { folderWith } from '../cli/run-cli.js';
import { startControlPlane } from '../support/cluster/control-plane.js';
import type { Json, KubeObject } from '../support/cluster/kube.js';

const extension = 'hosttailers.logging-extensions.banzaicloud.io';

function operatorDeployment(image: string): object {
  const labels = { app: 'operator' };
  return {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: { name: 'operator' },
    spec: {
      selector: { matchLabels: labels },
      template: { metadata: { labels }, spec: { containers: [{ name: 'operator', image }] } },
    },
  };
}

test('the demo yields to another operator, and after Ctrl-C leaves only what is not its own', async () => {
  const present = crdManifests().filter(({ metadata }) => metadata.name === extension);
  const cluster = await startControlPlane(inject('build'), present as unknown as Json[]);
  onTestFinished(() => cluster.stop());
  const kubeconfig = join(folderWith({}), 'kubeconfig');
  writeFileSync(kubeconfig, JSON.stringify(cluster.kube.config));
  const client = await KubeClient.connect({ kubeconfig });
  const names = async (kind: ApiKind): Promise<string[]> =>
    (await client.list<KubeObject>(kind)).map(({ metadata }) => metadata.name);
  const namespaces = await names('Namespace');

  const lines: string[] = [];
  const stop = new AbortController();
  const demo = {
    kubeconfig,
    build: cluster.build,
    print: (line: string) => lines.push(line),
    signal: stop.signal,
  };
  const deployment = { kind: 'Deployment', namespace: 'default', name: 'operator' } as const;
  await client.apply(deployment, operatorDeployment('mirror.test:5000/kube-logging/logging-operator:6.7.0'));
  await expect(demoOnCluster(demo)).rejects.toThrow('(Deployment default/operator)');
  expect([await names('Namespace'), await names('CustomResourceDefinition')]).toEqual([
    namespaces,
    [extension],
  ]);

  await client.apply(deployment, operatorDeployment('mirror.test/bulkhead:1'));
  const ended = demoOnCluster(demo).catch((error: unknown) => error);
  await until('the demo to be set up', async () => lines.includes('Waiting for Fluentd…'), stop.signal);
  expect([lines[0], await names('Logging')]).toEqual([
    expect.stringContaining('starts no operator'),
    [expect.stringMatching(/^bulkhead-demo-/)],
  ]);
  await cluster.kube.apply(
    { kind: 'Output', namespace: 'default', name: 'theirs' },
    { spec: { nullout: {} } },
  );
  stop.abort('SIGINT');
  expect(await ended).toBe('SIGINT');
  expect([await names('Namespace'), await names('CustomResourceDefinition'), await names('Output')]).toEqual([
    namespaces,
    [extension, 'outputs.logging.banzaicloud.io'],
    ['theirs'],
  ]);
});
