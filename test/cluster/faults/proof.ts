import { beforeAll, expect, test } from 'vitest';
import type { Aggregator } from '../../support/cluster/aggregator.js';
import { useStack } from '../../support/cluster/use-stack.js';
import { Barrier } from './barrier.js';
import { configFaults } from './config-faults.js';
import { destinationFaults } from './destination-faults.js';
import type { Fault } from './fault.js';
import { filterFaults } from './filter-faults.js';
import { metricsPort, Story, trustedLabel } from './story.js';

/** Two dozen tenants need more of the processor than the one or two of other tests. */
const fluentd = {
  resources: { requests: { cpu: '250m', memory: '100M' } },
  configCheckResources: { requests: { cpu: '100m', memory: '100M' } },
  metrics: { port: metricsPort },
};

/** A test for each fault with this kind of restart. They run at once on one aggregator, and share the restart. */
export function proveFaults(
  kind: Fault['restart'],
  label: string,
  restart: (aggregator: Aggregator) => Promise<void>,
): void {
  const faults = [...configFaults, ...destinationFaults, ...filterFaults].filter(
    (fault) => fault.restart === kind,
  );
  const crashes = faults.reduce((sum, fault) => sum + (fault.crashes ?? 0), 0);
  const stack = useStack(label, { fluentd });
  let restarted: string;
  const barrier = new Barrier();
  const sharedRestart = async (): Promise<void> => {
    await restart(stack.aggregator);
    restarted = await stack.aggregator.incarnation();
  };

  beforeAll(async () => {
    const budgets = faults.flatMap((fault) =>
      fault.disk ? [[`${stack.name}-${fault.label}`, { disk: fault.disk }]] : [],
    );
    const limits = { overrides: Object.fromEntries(budgets) };
    await stack.logging.apply({ tenancy: { trustedNamespaces: { matchLabels: trustedLabel }, limits } });
    await stack.logging.untilReady();
  });

  for (const fault of faults) {
    test.concurrent(fault.name, { timeout: 600_000 }, ({ annotate, onTestFinished }) =>
      barrier.join(async (meet) => {
        const story = await Story.cast(stack, fault);
        onTestFinished(() => story.close());
        await story.tell(meet, sharedRestart);
        await annotate(JSON.stringify(await story.count(crashes)));
        expect(await stack.aggregator.incarnation()).toBe(restarted);
      }),
    );
  }
}
