import { expect, test } from 'vitest';
import { aggregatorWith, asSent } from '../../../test/support/aggregators.js';
import { collectorObjects, findingsOn, manifest, snapshotFrom } from '../../../test/support/collectors.js';
import { aggregatorObjects } from '../../workloads/aggregator/objects.js';
import { crdManifests } from './manifests.js';

type Sent = ReturnType<typeof asSent>;

/** As the API server stores it. */
function defaulted(value: Sent, { properties = {} }: Sent): Sent {
  const fields = Object.entries<Sent>(properties).flatMap(([key, schema]) => {
    const given = value[key] ?? schema.default;
    return given === undefined ? [] : [[key, schema.properties ? defaulted(given, schema) : given]];
  });
  return Object.fromEntries(fields);
}

function outcomeOf(spec: Sent): unknown {
  const snapshot = snapshotFrom([manifest('Logging', 'main', spec)]);
  const objects = [...aggregatorObjects(aggregatorWith(spec.fluentd)), ...collectorObjects(snapshot)];
  return { objects, findings: findingsOn(snapshot, 'Logging', 'main') };
}

test.each([{}, { metrics: {}, bufferVolumeMetrics: {} }])(
  'no block of %j is stored empty, and that changes no object and no finding',
  (settings) => {
    const crd = asSent(crdManifests().find(({ spec }) => spec.names.kind === 'Logging'));
    const given = { controlNamespace: 'logging', fluentd: settings, fluentbit: settings };
    const stored = defaulted(given, crd.spec.versions.at(-1).schema.openAPIV3Schema.properties.spec);
    expect(JSON.stringify(stored)).not.toContain('{}');
    expect(outcomeOf(stored)).toEqual(outcomeOf(given));
  },
);
