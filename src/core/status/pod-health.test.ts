import { expect, test } from 'vitest';
import type { Pod } from '../../api/objects/live-object.js';
import { whyNotSending } from './collector-log.js';
import { podEssence, unreadyPod } from './pod-health.js';

const born = '2031-01-01T00:00:00Z';

function judged(status: Pod['status'], metadata = {}): [string, number] | undefined {
  const pod = {
    metadata: { name: 'a', creationTimestamp: born, ...metadata },
    spec: { containers: [] },
    status,
  };
  const found = unreadyPod(podEssence(pod), 300_000);
  return found && [found.cause, Math.max(0, found.dueAt - Date.parse(born)) / 1000];
}

const container = (more: object) => ({ containerStatuses: [{ name: 'main', ...more }] });
const killed = { terminated: { exitCode: 137, reason: 'OOMKilled' } };
const crash = ['CrashLoopBackOff: container main ends with code 137: OOMKilled', 0];

test.each([
  [{ conditions: [{ type: 'Ready', status: 'True' }] }, undefined],
  [{}, ['Pending', 300]],
  [container({ state: { waiting: { reason: 'ContainerCreating' } } }), ['ContainerCreating', 300]],
  [
    container({ state: { waiting: { reason: 'ErrImagePull', message: 'not found' } } }),
    ['ErrImagePull: not found', 30],
  ],
  [
    { conditions: [{ type: 'PodScheduled', status: 'False', reason: 'Unschedulable' }] },
    ['Unschedulable', 30],
  ],
  [
    container({
      restartCount: 3,
      state: { waiting: { reason: 'CrashLoopBackOff', message: '40s' } },
      lastState: killed,
    }),
    crash,
  ],
  [container({ restartCount: 3, state: killed }), crash],
  [container({ restartCount: 0, state: killed }), ['Pending', 300]],
  [
    {
      conditions: [
        {
          type: 'Ready',
          status: 'False',
          reason: 'ContainersNotReady',
          lastTransitionTime: '2031-01-01T01:00:00Z',
        },
      ],
    },
    ['ContainersNotReady', 3900],
  ],
])('a pod with %j counts, with this cause and after so many seconds: %j', (status, expected) => {
  expect(judged(status)).toEqual(expected);
});

test('a pod that is going is not unready', () => {
  expect(judged({}, { deletionTimestamp: born })).toBeUndefined();
});

const line = (level: string, text: string): string => `[2031/01/01 00:00:00.000] [${level}] ${text}`;
const lookUp = line(' warn', "[net] getaddrinfo(host='fluentd', err=4): Domain name not found");
const none = line('error', '[output:forward:forward.0] no upstream connections available');
const retry = line(' warn', "[engine] failed to flush chunk '1-2.flb', retry in 7 seconds: task_id=0");

test.each([
  [[lookUp, none, retry], "getaddrinfo(host='fluentd', err=4): Domain name not found"],
  [[none, retry], 'no upstream connections available'],
  [[retry], 'its chunks are not taken'],
  [[none, retry, line(' info', "[engine] flush chunk '1-2.flb' succeeded at retry 1: task_id=0")], undefined],
  [[lookUp, line('error', '[filter:kubernetes:kubernetes.0] kube api upstream connection error')], undefined],
  [[`[0] tag: [{"message"=>"${none}"}]`], undefined],
])('a collector that logs %j does not send, because: %s', (lines, cause) => {
  expect(whyNotSending(lines)).toBe(cause);
});
