import { existsSync, readFileSync } from 'node:fs';
import { expect, inject, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { tenancyAnnotation } from '../../src/api/definitions/tenancy.js';
import { audienceAnnotation } from '../../src/core/model/audience.js';
import { startControlPlane, watchedKinds } from '../support/cluster/control-plane.js';
import { diagnostics } from '../support/cluster/diagnostics.js';
import type { Json } from '../support/cluster/kube.js';
import { idleReconciles, untilQuiet } from '../support/cluster/quiet.js';
import { Stack } from '../support/cluster/stack.js';
import { inRepository } from '../support/paths.js';
import { waitFor } from '../support/wait-for.js';

interface Schema {
  readonly properties?: Record<string, Schema>;
  default?: unknown;
}

const referenceFolder = inRepository('../shared/compat/crds');

function referenceCrd(kind: string): Json {
  return JSON.parse(readFileSync(`${referenceFolder}/${kind}.json`, 'utf8')) as Json;
}

function ourCrdWithoutAdditions(kind: string): Json {
  const crd = parse(readFileSync(inRepository('crds', `${kind}.yaml`), 'utf8')) as {
    spec: { versions: { schema: { openAPIV3Schema: Schema } }[] };
  };
  for (const { schema } of crd.spec.versions) {
    const { spec, status } = schema.openAPIV3Schema.properties ?? {};
    delete spec?.properties?.['tenancy'];
    delete spec?.properties?.['allowedNamespaces'];
    delete status?.default;
    for (const field of ['warnings', 'conditions', 'observedGeneration']) delete status?.properties?.[field];
  }
  return crd;
}

async function expectStatusWithoutWriteLoop(crdOf: (kind: string) => Json): Promise<void> {
  const cluster = await startControlPlane(inject('build'), watchedKinds.map(crdOf));
  const stack = new Stack(cluster, 'foreign', { flowConfigCheckDisabled: true });
  onTestFinished(async ({ task }) => {
    if (task.result?.state === 'fail') console.error(await diagnostics(stack));
    await stack.close();
    await cluster.stop();
  });
  await stack.create();
  await stack.operator.start();
  const tenant = await stack.tenant('team');
  await tenant.applyOutput();
  await tenant.applyFlow('v1', { selectors: { warns: 'because this field is deprecated' } });
  await tenant.flow('broken').apply({ localOutputRefs: ['absent'] });

  const { conditions, ...working } = await tenant.flow().until('active', ({ active }) => active);
  expect(conditions).toBeUndefined();
  expect(working.problems ?? []).toEqual([]);
  await tenant.output().until('active', ({ active }) => active);
  expect(await tenant.flow('broken').untilProblem(/"absent"/)).toMatchObject({
    active: false,
    problemsCount: 1,
  });

  const tenancy = JSON.stringify({ tolerate: ['NoOutputs'] });
  await stack.kube.patch(stack.logging.address, {
    metadata: { annotations: { [tenancyAnnotation]: tenancy } },
  });
  await stack.logging.untilProblem(/foreign-team\/broken/);
  await untilQuiet(stack);

  await stack.operator.stop();
  await stack.operator.start();
  // It learns what each CRD prunes from its first write.
  await waitFor('a write of each kind', async () => {
    const writes = await stack.operator.writes();
    return ['loggings', 'flows', 'outputs'].every((kind) => writes[`PATCH ${kind}/status`]);
  });
  await untilQuiet(stack);
  const writes = await stack.operator.writes();
  await idleReconciles(stack);
  expect(await stack.operator.writes()).toEqual(writes);

  await tenant.applyOutput('absent');
  expect((await tenant.flow('broken').until('active', ({ active }) => active)).problems ?? []).toEqual([]);

  const central = stack.admin.clusterOutput('central');
  await central.apply({ nullout: {} });
  await tenant.flow('sharing').apply({ globalOutputRefs: ['central'] });
  await tenant.flow('sharing').until('active', ({ active }) => active);
  await stack.kube.patch(central.address, { metadata: { annotations: { [audienceAnnotation]: 'another' } } });
  await tenant.flow('sharing').untilProblem(/not shared with namespace/);
}

test('on CRDs that prune our additions, status is written and then left alone', async () => {
  await expectStatusWithoutWriteLoop(ourCrdWithoutAdditions);
});

test.runIf(existsSync(referenceFolder))("the same holds on kube-logging's own CRDs", async () => {
  await expectStatusWithoutWriteLoop(referenceCrd);
});
