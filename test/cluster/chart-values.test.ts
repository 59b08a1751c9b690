/** The chart's resources under a server-side apply, which is how Helm 4 and Flux upgrade them. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { renderChart } from '../support/chart.js';
import type { Json } from '../support/cluster/kube.js';
import { uniqueName } from '../support/cluster/stack.js';
import { testEnvironment } from '../support/cluster/use-stack.js';
import { mustRun, runCommand } from '../support/command.js';

const { kube, build } = testEnvironment();
const bare = { metrics: {}, bufferVolumeMetrics: {} };

test.for([false, true])(
  'values can be switched on and off again, with a FluentdConfig: %s',
  async (create) => {
    const name = uniqueName('values');
    const file = join(build, `${name}.json`);
    await kube.apply({ kind: 'Namespace', name }, {});
    onTestFinished(async () => {
      await runCommand(['kubectl', 'delete', '--wait=false', '-f', file]);
      await kube.delete({ kind: 'Namespace', name });
    });

    /** Returns Fluentd's settings as they are stored. */
    async function apply(monitored: boolean, settings: Json = {}): Promise<unknown> {
      const logging = { enabled: true, fluentdConfig: { create }, fluentd: settings, fluentbit: settings };
      const values = { monitoring: { enabled: monitored }, logging };
      const items = (await renderChart(values, { release: name, namespace: name })).filter(({ kind }) =>
        ['Logging', 'FluentdConfig', 'FluentbitAgent'].includes(kind),
      );
      writeFileSync(file, JSON.stringify({ apiVersion: 'v1', kind: 'List', items }));
      await mustRun(['kubectl', 'apply', '--server-side', '-f', file]);
      const address = create ? { kind: 'FluentdConfig', namespace: name, name } : { kind: 'Logging', name };
      const { spec } = await kube.get<{ spec: Json }>(address);
      return create ? spec : spec['fluentd'];
    }

    const atFirst = await apply(false);
    expect(await apply(true)).toMatchObject({ metrics: { serviceMonitor: true } });
    expect(await apply(false)).toEqual(atFirst);

    await apply(false, { resources: { limits: { cpu: '1' } }, security: { serviceAccount: 'own' } });
    expect(await apply(false, { resources: null, security: null })).toEqual(atFirst);

    await apply(true, bare);
    const emptied = { prometheusRulesOverride: [] };
    expect(await apply(false, bare)).toEqual({
      ...(atFirst as Json),
      metrics: emptied,
      bufferVolumeMetrics: emptied,
    });
    expect(await apply(false)).toEqual(atFirst);
  },
);
