/** What one namespace that applies large and odd specs costs the others. */

import { writeFileSync } from 'node:fs';
import { applyOdd, followProbes } from '../../test/support/cluster/odd-tenant.js';
import { stamp } from '../../test/support/cluster/specs.js';
import { hardNamespaces, many, type OddNamespace } from '../../test/support/odd-specs.js';
import { waitFor } from '../../test/support/wait-for.js';
import { median, range } from '../figures.js';
import { megabytes } from '../processes.js';
import { spreadEdits, threeEdits, timeEdit } from './edits.js';
import type { Estate } from './estate.js';

/** Past the number that the operator keeps of each kind. */
function crowdedNamespace(): OddNamespace {
  const count = 6000;
  return {
    description: 'There are 6,000 small Flows, and as many Outputs and Secrets',
    resources: [
      ...many('Flow', count, (index) => ({ filters: [stamp(`odd-${index}`)], localOutputRefs: ['sink'] })),
      ...many('Output', count, (index) => ({ http: { endpoint: `https://sink.example.test/${index}` } })),
    ],
    secrets: Object.fromEntries(Array.from({ length: count }, (_, index) => [`odd-${index}`, 'made-up'])),
  };
}

/** The most pairs of a Flow and an Output that a namespace can have. */
function entangledNamespace(): OddNamespace {
  const outputs = many('Output', 3000, (index) => ({
    http: { endpoint: `https://sink.example.test/${index}` },
  }));
  const refsOf = (flow: number): string[] =>
    Array.from({ length: 64 }, (_, index) => outputs[(flow * 64 + index) % outputs.length]?.name ?? '');
  return {
    description: '1,000 Flows each use 64 of 3,000 Outputs',
    resources: [...outputs, ...many('Flow', 1000, (index) => ({ localOutputRefs: refsOf(index) }))],
    secrets: {},
  };
}

export async function measureLimits(estate: Estate): Promise<void> {
  const { stack } = estate;
  const quiet = median(await spreadEdits(estate));
  estate.note({ measure: 'Edit to first delivered record, quiet', value: quiet, unit: 's' });
  const cases = {
    ...hardNamespaces,
    '6,000 objects of each kind': crowdedNamespace,
    '64,000 uses of Outputs': entangledNamespace,
  };
  for (const [index, [name, make]] of Object.entries(cases).entries()) {
    await stack.operator.stop();
    await stack.operator.start();
    const [tenant] = await estate.makeNamespaces([`odd-${index}`]);
    if (!tenant) return;
    await estate.createOutput(tenant);
    await timeEdit(estate, 0);
    const [pid, odd] = [estate.operatorPid, make()];
    // Resets the peak to what is resident now.
    writeFileSync(`/proc/${pid}/clear_refs`, '5');
    const before = megabytes(pid);
    const stopProbes = followProbes((path) => stack.operator.probe(path));
    await applyOdd(stack, tenant, odd);
    const times = await threeEdits(estate);
    await estate.untilAtRest();
    const target = (atMost: number): { atMost: number } => ({ atMost });
    estate.note({
      measure: `${name}: a neighbour's edit`,
      value: median(times) / quiet,
      unit: '×',
      target: target(2),
      note: range(times, 's'),
    });
    const address = { kind: 'Namespace', name: tenant.namespace } as const;
    await stack.kube.delete(address);
    await waitFor('the namespace to go', async () => !(await stack.kube.find(address)), {
      timeoutMs: 300_000,
      intervalMs: 1000,
    });
    estate.note({
      measure: `${name}: longest probe`,
      value: await stopProbes(),
      unit: 'ms',
      target: target(1000),
    });
    estate.note({
      measure: `${name}: growth at the peak`,
      value: megabytes(pid, 'VmHWM') - before,
      unit: 'MB',
      target: target(100),
    });
  }
}
