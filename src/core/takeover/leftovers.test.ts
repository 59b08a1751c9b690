import { expect, test } from 'vitest';
import type { LiveObject } from '../../api/objects/live-object.js';
import { apiVersion } from '../../api/resources.js';
import { loggingLabel, nameLabel, operatorLabel } from '../../workloads/common/names.js';
import { kubeLoggingAnnotation } from './kube-logging.js';
import { leftoversOf } from './leftovers.js';

const ours = { labels: { [operatorLabel.key]: operatorLabel.value } };
const collector = { [nameLabel]: 'fluentbit', 'app.kubernetes.io/instance': 'nodes' };

function object(
  kind: string,
  name: string,
  more: { labels?: object; owner?: object; annotations?: object } = {},
): LiveObject {
  const owner = { apiVersion, kind: 'Logging', name: 'main', uid: 'main', controller: true, ...more.owner };
  const labels = { [loggingLabel]: 'main', [nameLabel]: 'fluentd', ...more.labels };
  return { kind, metadata: { name, labels, annotations: { ...more.annotations }, ownerReferences: [owner] } };
}

function sweep(...objects: LiveObject[]): { useless: string[]; more: boolean } {
  const { useless, more } = leftoversOf({
    adopter: { owners: ['main'], logging: 'main' },
    objects,
    serviceAccount: 'used',
  });
  return { useless: useless.map(({ metadata }) => metadata.name), more };
}

test("only what kube-logging made for this very Logging goes, whatever an object's labels say", () => {
  expect(
    sweep(
      object('Secret', 'inline'),
      object('Role', 'standalone', { owner: { kind: 'FluentdConfig', uid: 'config' } }),
      object('Service', 'written-again', { ...ours, annotations: { [kubeLoggingAnnotation]: '' } }),
      object('Secret', 'ours', ours),
      object('Secret', 'namesake', { owner: { uid: 'earlier' } }),
      object('Secret', 'no-controller', { owner: { controller: false } }),
      object('Secret', 'other-api', { owner: { apiVersion: 'example.com/v1', kind: 'FluentdConfig' } }),
      object('ServiceAccount', 'used'),
    ).useless,
  ).toEqual(['inline', 'standalone', 'written-again']);
});

test("a collector's objects stay until its DaemonSet has been adopted", () => {
  const service = object('Service', 'spare', { labels: collector });
  expect(sweep(service, object('DaemonSet', 'set', { labels: collector }))).toEqual({
    useless: [],
    more: true,
  });
  expect(sweep(service, object('DaemonSet', 'set', { labels: { ...collector, ...ours.labels } }))).toEqual({
    useless: ['spare'],
    more: false,
  });
});
