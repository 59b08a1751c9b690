import { chmodSync, mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { type InputGate, inputGateFile, inputKeyFile } from '../../src/formats/input-gate.js';
import { type Pod, type Secret, unzipped } from '../support/cluster/aggregator.js';
import type { Json } from '../support/cluster/kube.js';
import { untilQuiet } from '../support/cluster/quiet.js';
import { apiPace, Resource } from '../support/cluster/resource.js';
import { intact } from '../support/cluster/tenant.js';
import { testEnvironment, useStack } from '../support/cluster/use-stack.js';
import { filesOf } from '../support/collectors.js';
import { runCommand } from '../support/command.js';
import { LogSource } from '../support/log-source.js';
import { waitFor } from '../support/wait-for.js';

const stack = useStack('closed', { flowConfigCheckDisabled: true });
const { kube, name, logging, aggregator } = stack;
const agent = new Resource(kube, { kind: 'FluentbitAgent', name });
afterAll(() => agent.delete());

const secret = (suffix: string): Promise<Secret> =>
  kube.get({ kind: 'Secret', namespace: name, name: `${name}-${suffix}` });

function untilGate(holds: (gate: InputGate) => unknown): Promise<InputGate> {
  const probe = async (): Promise<InputGate | undefined> =>
    [unzipped<InputGate>((await secret('fluentd-input')).data![inputGateFile]!)].find(holds);
  return waitFor(`the input to pass ${String(holds)}`, probe, apiPace);
}

function collectorPod(): Promise<Pod> {
  const probe = async (): Promise<Pod | undefined> =>
    (await kube.list<Pod>({ kind: 'Pod', namespace: name })).find(
      ({ metadata }) => metadata.name.includes('-fluentbit-') && !metadata.deletionTimestamp,
    );
  return waitFor("a collector's pod", probe, apiPace);
}

/** Its pods only wait, and are replaced when the test says so. */
function idleCollectors(): Json {
  const folder = mkdtempSync(join(testEnvironment().build, 'collector-'));
  writeFileSync(join(folder, 'fluent-bit'), '#!/bin/sh\ntrap exit TERM\nsleep 3600 & wait\n', {
    mode: 0o755,
  });
  chmodSync(folder, 0o755);
  return {
    loggingRef: name,
    image: { repository: 'rig.test/busybox', tag: '1', pullPolicy: 'Never' },
    extraVolumeMounts: [{ source: folder, destination: '/fluent-bit/bin' }],
    resources: { requests: { cpu: '1m' } },
    disableVarLog: true,
    disableVarLibDockerContainers: true,
    updateStrategy: { type: 'OnDelete' },
  };
}

/** One record with no key, once the pod runs. */
async function sendFrom(pod: string, namespace: string): Promise<void> {
  const message = JSON.stringify(['t', 1, { kubernetes: { namespace_name: namespace } }]);
  const send = ['sh', '-c', 'echo "$0" | nc -w 1 "$1" 24240', message, await aggregator.clusterIP()];
  const exec = async (): Promise<boolean> =>
    (await runCommand(['kubectl', '-n', name, 'exec', pod, '--', ...send])).status === 0;
  await waitFor('the collector to send', exec, apiPace);
}

test('the input closes when the last collector has the key, and another sender waits until it is let in', async () => {
  const spec = idleCollectors();
  await agent.apply({ ...spec, targetHost: 'elsewhere.example' });
  await logging.until('a warning', ({ warnings }) => /Any pod can write.*targetHost/.test(String(warnings)));
  const tenant = await (await stack.tenant('team')).deploy();
  const [keyless, incarnation] = await Promise.all([collectorPod(), aggregator.incarnation()]);

  await agent.apply(spec);
  const { key } = await untilGate(({ mark }) => mark);
  expect(filesOf(await secret('fluentd-input'))[inputKeyFile]).toBe(key);
  const suffix = await waitFor(
    'the key in the config',
    async () => /Tag +\$TAG(\S+)/.exec(filesOf(await secret('fluentbit'))['fluent-bit.conf']!)?.[1],
  );
  const withKey = {
    send: (tag: string, records: readonly unknown[]) => stack.input.send(tag + suffix, records),
  };
  const collector = new LogSource(withKey, { namespace: tenant.namespace }).start();
  await stack.operator.stop();
  await stack.operator.start();
  await tenant.roundTrip();
  await untilQuiet(stack);
  await untilGate((gate) => gate.state === 'pending' && gate.key === key);

  await kube.delete({ kind: 'Pod', namespace: name, name: keyless.metadata.name });
  await waitFor(
    'Fluentd to close its input',
    async () => (await aggregator.log()).includes('the input is closed'),
    apiPace,
  );
  const other = tenant.source();
  await other.send(5);
  const isHeld = /trustedSenders: .* without the input's key from ([\d.]+),/;
  const { warnings } = await logging.until('a warning', (status) => isHeld.test(String(status.warnings)));
  await logging.untilEvent('UnknownSender');
  await logging.untilReady();
  expect(await tenant.settle(collector)).toEqual(intact);
  expect(other.tally(tenant.received()).lost).toBe(5);

  const address = isHeld.exec(String(warnings))?.[1];
  await logging.apply({ tenancy: { trustedSenders: [address] } });
  expect(await tenant.settle(other)).toEqual(intact);
  await logging.until('the warning to go', (status) => !isHeld.test(String(status.warnings)));

  await agent.apply({ ...spec, targetHost: 'elsewhere.example' });
  const { metadata } = await collectorPod();
  await sendFrom(metadata.name, tenant.namespace);
  await logging.untilProblem(new RegExp(`lack the input's key: ${name}/${metadata.name} at `));
  await agent.apply(spec);

  await kube.delete({ kind: 'Secret', namespace: name, name: `${name}-fluentd-input` });
  expect((await untilGate((gate) => gate.key !== key)).state).toBe('pending');
  expect(await aggregator.incarnation()).toBe(incarnation);
  const shown = [await logging.get(), await collectorPod(), await aggregator.pod(), await aggregator.log()];
  expect(JSON.stringify([...shown, stack.operator.log, tenant.received()])).not.toContain(key);
});
