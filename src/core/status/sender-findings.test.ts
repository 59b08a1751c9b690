import { expect, test } from 'vitest';
import { SimulatedLogging } from '../../../test/support/simulated-logging.js';
import { inboxesId } from '../../formats/ids.js';
import type { FlowReport } from '../../formats/report.js';
import { senderFindings } from './sender-findings.js';

function report(addresses: readonly string[], dropping = false): FlowReport {
  return { hash: '', state: 'running', outputs: {}, unknown: { addresses, more: false, dropping } };
}

const crowd = Array.from({ length: 9 }, (_, index) => `10.0.1.${9 - index}`);

test('a pod that sends without the key, even past the budget, leaves the Logging ready, with a warning', () => {
  const world = new SimulatedLogging();
  world.tenant('a');
  world.report();
  const flows = new Map(world.observed.flows).set(inboxesId, [
    report(['10.0.0.2'], true),
    report(['10.0.0.1', '10.0.0.2']),
  ]);
  world.observed = { ...world.observed, flows };
  const logging = [...world.assess(world.pass()).lists.values()]
    .flat()
    .find(({ source }) => source.kind === 'Logging');
  expect(logging).toMatchObject({
    conditions: [{ type: 'Ready', status: 'True' }],
    problems: [],
    warnings: [
      {
        reason: 'UnknownSender',
        path: ['spec', 'tenancy', 'trustedSenders'],
        message: expect.stringMatching(
          /from 10.0.0.1, 10.0.0.2, and are held, or dropped.*add its address here/,
        ),
      },
    ],
  });
});

test('a newcomer changes no message', () => {
  expect(senderFindings([report([...crowd, '10.0.0.1'])], {})).toEqual(senderFindings([report(crowd)], {}));
});

test("a collector's held records are a problem, however many senders came before it", () => {
  const keyless = { '10.0.2.1': 'logging/nodes-fluentbit-a', '10.0.2.2': 'logging/nodes-fluentbit-b' };
  expect(senderFindings([report(crowd)], keyless).problems).toEqual([]);
  expect(senderFindings([report([...crowd, '10.0.2.1'])], keyless)).toMatchObject({
    problems: [
      {
        reason: 'KeylessCollector',
        message: expect.stringContaining(': logging/nodes-fluentbit-a at 10.0.2.1. '),
      },
    ],
    warnings: [{ reason: 'UnknownSender' }],
  });
});
