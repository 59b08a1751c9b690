import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { aggregatorWith, asSent, scaledDown } from '../../../test/support/aggregators.js';
import { inRepository } from '../../../test/support/paths.js';
import { planDrain } from './drain.js';

test("a claim with only unknown senders' records is kept and tried again, and is no problem", () => {
  const words = /"(only unknown senders[^#]*)#/.exec(
    readFileSync(inRepository('runtime/bulkhead/volume/drain.rb'), 'utf8'),
  );
  const input = asSent(
    scaledDown(aggregatorWith({ scaling: { drain: { enabled: true, deleteVolume: true } } })),
  );
  input.claims[0].metadata.annotations = {
    'logging.banzaicloud.io/drain-failures': '1',
    'logging.banzaicloud.io/drain-failure': `${words?.[1]}90 bytes from 10.0.4.7`,
  };
  expect(planDrain(input)).toMatchObject({
    steps: [{ action: 'start' }],
    findings: {
      problems: [],
      warnings: [
        { reason: 'Undrained', message: expect.stringMatching(/is kept: .* from 10.0.4.7.*trustedSenders/) },
      ],
    },
  });
});
