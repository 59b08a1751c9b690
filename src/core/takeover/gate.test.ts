import { expect, test } from 'vitest';
import { aggregatorWith, asSent } from '../../../test/support/aggregators.js';
import { endpoint, refusedText, SimulatedLogging, stamped } from '../../../test/support/simulated-logging.js';
import { formatFinding } from '../../base/problems/problem.js';
import { statefulSet } from '../../workloads/aggregator/stateful-set.js';
import { oldImageOf } from '../../workloads/aggregator/validation/old-image.js';
import { gateOf } from './gate.js';
import type { RunningBuffer } from './running-config.js';

const wanted = statefulSet(aggregatorWith());

interface Circumstances {
  readonly choice?: string;
  readonly buffers?: readonly RunningBuffer[];
  readonly stored?: unknown;
}

/** `ran` are the namespaces whose Flow is in kube-logging's config. */
function gate(
  logging: SimulatedLogging,
  ran: string[] | undefined,
  more: Circumstances = {},
): 'open' | string[] {
  const config = ran && {
    flows: new Set(ran.map((each) => `flow:${each}:app`)),
    buffers: more.buffers ?? [],
  };
  const predecessor = { statefulSet: asSent(more.stored ?? wanted), config };
  const { open, problems } = gateOf(
    { predecessor, plan: logging.plan(), wanted },
    logging.store,
    more.choice,
  );
  return open ? 'open' : problems.map(formatFinding);
}

function withTenants(spec = {}): SimulatedLogging {
  const logging = new SimulatedLogging(spec);
  logging.tenant('good');
  logging.apply('Output', 'other/sink', endpoint('other'));
  return logging;
}

test('it waits, blaming nobody, for the check of a Flow that ran, also when differences are accepted', () => {
  const logging = withTenants();
  logging.apply('Flow', 'other/app', stamped('v1'));
  logging.pass();
  expect(gate(logging, ['good', 'other'])).toEqual([]);
  expect(gate(logging, ['good', 'other'], { choice: 'accept' })).toEqual([]);
  expect(gate(logging, ['good'])).toBe('open');
  logging.settle();
  expect(gate(logging, ['good', 'other'])).toBe('open');
});

test('a refused Flow holds it up only if it ran, or may have', () => {
  const logging = withTenants();
  logging.apply('Flow', 'other/app', stamped(refusedText));
  logging.settle();
  const named = [
    expect.stringContaining('one difference'),
    expect.stringMatching(/Flow other\/app: .*Fluentd refuses/),
  ];
  expect(gate(logging, ['good', 'other'])).toEqual(named);
  expect(gate(logging, undefined)).toEqual(named);
  expect(gate(logging, ['good'])).toBe('open');
  expect(gate(logging, ['good', 'other'], { choice: 'accept' })).toBe('open');
});

test('chunks that would be left behind hold it up', () => {
  const buffers = [{ slot: 'flow:good:app:output:good:sink', type: 'file', path: '/buffers/*' }];
  expect(gate(withTenants(), ['good'], { buffers })[1]).toMatch(/Output good\/sink: .*undelivered/);
});

test('so does a selector that the new pods would not match', () => {
  const stored = statefulSet(aggregatorWith({ labels: { tier: 'old' } }));
  expect(gate(withTenants(), ['good'], { stored })[1]).toMatch(/selector/);
});

test('so does an old image, where no check would find it', () => {
  const fluentd = { image: { tag: 'v1.14.6-alpine-5' } };
  expect(gate(withTenants({ fluentd, flowConfigCheckDisabled: true }), ['good'])[1]).toMatch(
    /older than Fluentd 1.16/,
  );
});

test('the annotation can make it wait, and a misspelt value does not accept', () => {
  expect(gate(withTenants(), ['good'], { choice: 'wait' })).toEqual([]);
  expect(gate(withTenants(), ['good'], { choice: 'true' })).toEqual([expect.stringContaining('not "true"')]);
});

test.each([
  ['', 'v1.15-ruby3', true],
  ['fluent/fluentd', '1.13.3', true],
  ['rancher/mirrored-kube-logging-fluentd', 'v1.16-4.10-full', false],
  ['', '6.7.0-full', false],
  ['example.com/fluentd', '1.2.3', false],
  ['example.com/aggregator', 'v1.2.0', false],
])('%s:%s is too old: %s', (repository, tag, isOld) => {
  expect(oldImageOf({ image: { repository, tag } }) !== undefined).toBe(isOld);
});
