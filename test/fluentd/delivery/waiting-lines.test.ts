import { describe, expect, test } from 'vitest';
import { buffer, deliveryForFile, lacksGems } from './delivery.js';

const delivery = await deliveryForFile();
const { host } = delivery;
const trace = ['java.lang.IllegalStateException: no', '\tat a.B.c(B.java:1)', '\tat a.B.d(B.java:2)'];

// The aggregator's own limit on waiting lines is longer than this waits.
describe.skipIf(lacksGems).concurrent("a pod's last stack trace arrives, readable, on the defaults", () => {
  test.for([
    ['exceptions', { detectExceptions: {} }],
    ['concat', { concat: { multiline_start_regexp: '/^\\S/' } }],
  ] as const)('%s', async ([name, filter]) => {
    const output = { http: { endpoint: host.url(name), buffer } };
    const source = await delivery.apply(name, { output, filters: [filter] });
    await source.sendEach(trace.map((message) => ({ message })));
    expect(await delivery.arrived(1, () => host.records(name))).toMatchObject([
      { message: trace.join('\n') },
    ]);
  });
});
