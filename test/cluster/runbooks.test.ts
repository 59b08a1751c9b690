/** Brings about what each runbook is for, in a release of the chart, and runs the commands as the page has them. */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { chart, helm } from '../support/chart.js';
import { Aggregator } from '../support/cluster/aggregator.js';
import { nodeAddress } from '../support/cluster/environment.js';
import type { Json } from '../support/cluster/kube.js';
import { importOperatorImage } from '../support/cluster/operator-image.js';
import { apiPace, Resource } from '../support/cluster/resource.js';
import { smallFluentd, stackLabel, uniqueName } from '../support/cluster/stack.js';
import { makeStorageClass } from '../support/cluster/storage-class.js';
import { Tenant } from '../support/cluster/tenant.js';
import { testEnvironment } from '../support/cluster/use-stack.js';
import type { Sent } from '../support/collectors.js';
import { mustRun } from '../support/command.js';
import { ForwardClient } from '../support/forward-client.js';
import { HttpSink } from '../support/http-sink.js';
import { isLongRun } from '../support/long.js';
import { inRepository } from '../support/paths.js';
import { waitFor } from '../support/wait-for.js';

const sections = new Map(
  readFileSync(inRepository('docs/runbooks.md'), 'utf8')
    .split(/^#{2,3} /m)
    .map((text) => [
      text.slice(0, text.indexOf('\n')),
      [...text.matchAll(/```sh\n([^]*?)```/g)].map(([, block]) => block!.replace(/^ +/gm, '')),
    ]),
);
const followed = new Set<string>();

const { kube, build } = testEnvironment();
const name = uniqueName('oncall');
const bin = join(build, name);
const ours = { [stackLabel]: name };
const logging = new Resource(kube, { kind: 'Logging', name });
const aggregator = new Aggregator(kube, name, name);
const operator = `deployment/${name}-bulkhead`;
const namespaces = [name];
let context: { kube: typeof kube; name: string; sink: HttpSink; input: ForwardClient };

const kubectl = (...args: string[]): Promise<string> => mustRun(['kubectl', '-n', name, ...args]);
const edit = (spec: Json): Promise<unknown> => kube.patch(logging.address, { spec });
const limit = ({ namespace }: Tenant, limits: Json): Promise<unknown> =>
  edit({ tenancy: { limits: { overrides: { [namespace]: limits } } } });

/** Runs one block of a section, which has to succeed, for an alert about `subject`. */
function follow(section: string, index: number, { address }: Resource = logging): Promise<string> {
  const block = sections.get(section)?.[index];
  if (!block) throw new Error(`${section} has no block ${index}.`);
  followed.add(block);
  const alert = { TENANT: address.namespace, KIND: address.kind, NAME: address.name };
  const place = { LOGGING: name, CONTROL: name, OPERATOR: name, POD: `${aggregator.name}-0` };
  const env = { ...process.env, ...place, ...alert, PATH: `${bin}:${process.env['PATH']}` };
  return mustRun(['bash', '-euc', block], { env });
}

async function tenant(label: string): Promise<Tenant> {
  const namespace = `${name}-${label}`;
  namespaces.push(namespace);
  await kube.apply({ kind: 'Namespace', name: namespace }, { metadata: { labels: ours } });
  return new Tenant(context, namespace).deploy();
}

async function install(): Promise<void> {
  const plugin = `#!/bin/sh\nexec "${process.execPath}" "${build}/dist/main.js" "$@"\n`;
  mkdirSync(bin);
  writeFileSync(join(bin, 'kubectl-bulkhead'), plugin, { mode: 0o755 });
  await Promise.all([importOperatorImage('rig.test/bulkhead:oncall'), makeStorageClass(kube, name, '20Gi')]);
  await kube.patch({ kind: 'StorageClass', name }, { allowVolumeExpansion: true });
  await helm(['install', name, chart, '--namespace', name, '--create-namespace', '--skip-crds'], {
    image: { repository: 'rig.test/bulkhead', tag: 'oncall', pullPolicy: 'Never' },
    extraArgs: [`--watch-logging-name=${name}`],
  });
  await logging.apply({
    loggingRef: name,
    controlNamespace: name,
    watchNamespaceSelector: { matchLabels: ours },
    skipInvalidResources: true,
    tenancy: { trustedNamespaces: [`${name}-crash`] },
    fluentd: { ...smallFluentd, bufferStorageVolume: { pvc: { spec: { storageClassName: name } } } },
  });
  await logging.untilReady();
  const input = new ForwardClient({ host: await aggregator.clusterIP(), port: 24240 });
  context = { kube, name, input, sink: await HttpSink.start(nodeAddress) };
}

beforeAll(() => (isLongRun ? install() : undefined));
afterAll(async () => {
  if (!isLongRun) return;
  context?.input.close();
  await Promise.all([context?.sink.down(), logging.delete()]);
  await helm(['uninstall', name, '--namespace', name, '--ignore-not-found']);
  await Promise.all(namespaces.map((each) => kube.delete({ kind: 'Namespace', name: each })));
});

describe.runIf(isLongRun).concurrent("a tenant's alerts", () => {
  test('an invalid Flow', async () => {
    const team = await tenant('invalid');
    await team.applyFlow('v2', { localOutputRefs: ['snik'] });
    await team.flow().untilProblem(/snik/);
    await follow('Start here', 0);
    expect(await follow('Start here', 1)).toMatch(/-invalid +Flow +app +LastKnownGood .*snik/);
    expect(await follow('BulkheadResourceInvalid', 0, team.flow())).toMatch(
      /Problems:\s+spec.localOutputRefs/,
    );
    expect(await follow('BulkheadFlowStale', 0, team.flow())).toMatch(/^Invalid since \d{4}-/);
  });

  test('a failing Output that uses up its budget', async () => {
    const team = await tenant('full');
    const [flow, filler] = [team.flow(), { filler: 'x'.repeat(10_000) }];
    context.sink.answer(team.path(), 503);
    await limit(team, { disk: '1Mi' });
    await team.source().send();
    await team.output().untilProblem(/503/);
    expect(await follow('BulkheadOutputFailing', 0, team.output())).toContain('503');
    expect(await follow('FluentdRetry', 0, flow)).toContain('503');

    const flood = team.source();
    const isLosing = async (): Promise<boolean> => {
      await flood.send(50, filler);
      return (await follow('BulkheadRecordsDropped', 0, flow)).includes('Dropping');
    };
    await waitFor('a loss', isLosing, apiPace);
    expect(await follow('BulkheadHoldFilling', 0, flow)).toContain('budget');
    expect(await follow('FluentdBufferSize', 0)).toMatch(new RegExp(`${team.namespace}[^]*/buffers`));
    await follow('BulkheadHoldFilling', 1, flow);
    const isRaised = async (): Promise<boolean> =>
      JSON.stringify(await aggregator.pipelines()).includes(`"bytes":${8 * 2 ** 30}`);
    await waitFor('the new budget', isRaised, apiPace);
    await follow('BulkheadHoldFilling', 2, flow);
    context.sink.answer(team.path(), 200);
    await team.roundTrip();
    expect(team.received().filter(({ source }) => source === flood.id)).toEqual([]);
  });

  test('a tenant that is far behind', async () => {
    const team = await tenant('late');
    await limit(team, { bytesPerSecond: '1Ki', disk: '8Mi' });
    await team.applyFlow('v2');
    await team.flow().untilReady();
    const source = team.source();
    // Nine tenths of the budget.
    for (let chunk = 0; chunk < 75; chunk++) await source.send(10, { filler: 'x'.repeat(10_000) });
    await team.flow().untilProblem(/limit of bytes a second/);
    expect(await follow('BulkheadRecordsAtRisk', 0, team.flow())).toContain('limit of bytes a second');
    await follow('BulkheadRecordsAtRisk', 1, team.flow());
    expect(await team.settle(source)).toMatchObject({ lost: 0 });
  });

  test('a filter that rejects', async () => {
    const team = await tenant('rejects');
    await team.applyFlow('v2', { filters: [{ parser: { parse: { type: 'json' } } }] });
    await team.flow().untilReady();
    const source = team.source().start();
    await team.flow().untilProblem(/parser/);
    expect(await follow('BulkheadRecordsRejected', 0, team.flow())).toContain('rejected by parser');
    await team.applyFlow('v3', { filters: [{ parser: { reserve_data: true, parse: { type: 'json' } } }] });
    await team.flow().untilReady();
    expect(await team.settle(source)).toMatchObject({ lost: 0 });
  });
});

describe.runIf(isLongRun)("the platform's alerts", () => {
  test('checks that a quota refuses', async () => {
    const team = await tenant('edit');
    await aggregator.deleteCheckPods();
    const quota = { kind: 'ResourceQuota', namespace: name, name: 'pods' } as const;
    await kube.apply(quota, { spec: { hard: { pods: '2' } } });
    onTestFinished(() => kube.delete(quota));
    await waitFor('the quota to count', async () => (await kube.get<Sent>(quota)).status?.used, apiPace);
    await team.applyFlow('unchecked');
    await logging.untilProblem(/inconclusive/);
    await team.flow().untilCondition('Ready', 'Checking');
    expect(await follow('BulkheadChecksInconclusive', 0)).toContain('exceeded quota');
    expect(await follow('BulkheadFlowStale', 0, team.flow())).toMatch(/^Checking/);
    await follow('BulkheadChecksInconclusive', 1);
    await team.flow().untilReady();
  });

  test('a freeze', async () => {
    await edit({ tenancy: { tolerate: ['CheckFailed'] } });
    await logging.untilProblem(/No change goes live/);
    expect(await follow('BulkheadConfigFrozen', 0)).toContain(`${name}-invalid/app`);
    await follow('BulkheadConfigFrozen', 1);
    await logging.untilReady();
  });

  test('a bad setting, and a volume that has to grow', async () => {
    await edit({ syslogNG: {} });
    await logging.untilProblem(/syslogNG/);
    expect(await follow('BulkheadLoggingProblem', 0)).toContain('spec.syslogNG: Bulkhead runs only Fluentd');
    await edit({ syslogNG: null });
    await follow('FluentdBufferSize', 1);
    await logging.until('growth', ({ warnings }) => warnings?.join().includes('is growing to 40Gi'));
  });

  test('cells that end, and a Fluentd that does', async () => {
    const team = await tenant('crash');
    const records = [{ result: '${Process.kill(:KILL, Process.pid)}' }];
    await team.applyFlow('v2', { filters: [{ record_transformer: { enable_ruby: true, records } }] });
    await team.flow().untilReady();
    await team.source().send();
    const blame = new RegExp(`has ended.*died.*${team.namespace}`);
    await expect.poll(() => follow('BulkheadCellRestarting', 0), { timeout: 60_000 }).toMatch(blame);
    await team.flow().delete();

    await kubectl('exec', `${aggregator.name}-0`, '--', 'ruby', '-e', 'Process.kill(:TERM, 1)');
    await waitFor('a restart', async () => (await aggregator.incarnation()).includes('1 restarts'), apiPace);
    expect(await follow('BulkheadAggregatorUnavailable', 1)).toMatch(/\[info\]/);
  });

  test('pods that cannot start', async () => {
    await edit({ fluentd: { nodeSelector: { pool: 'absent' } } });
    await logging.untilProblem(/Unschedulable/);
    expect(await follow('BulkheadPodsUnready', 0)).toMatch(/fluentd-0.*Unschedulable/);
    expect(await follow('BulkheadAggregatorUnavailable', 0)).toMatch(/Unschedulable[^]*FailedScheduling/);
    expect(await follow('FluentdNodeDown', 0)).toContain('Pending');
  });

  test('an operator that has restarted, and may not watch a kind', async () => {
    expect(await follow('BulkheadOperatorDown', 0)).toMatch(/Running[^]*HOLDER[^]*"msg"/);
    const role = { kind: 'ClusterRole', name: `${name}-bulkhead` } as const;
    const { rules } = await kube.get<Sent>(role);
    await kube.patch(role, {
      rules: JSON.parse(JSON.stringify(rules).replaceAll('"loggingroutes"', '"none"')),
    });
    await kubectl('exec', operator, '--', 'node', '-e', 'process.kill(1)');
    expect(await waitFor('the cause', () => follow('BulkheadWatchFailing', 0), apiPace)).toMatch(
      /LoggingRoute.*forbidden/,
    );
    expect(await follow('BulkheadOperatorStuck', 0)).toContain('"msg"');
    await kube.patch(role, { rules });
    await edit({ fluentd: { nodeSelector: null } });
    await aggregator.untilReady();
  });

  test('every command of the page has been run', () => {
    expect([...sections.values()].flat().filter((block) => !followed.has(block))).toEqual([]);
  });
});
