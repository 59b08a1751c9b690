import { expect, test } from 'vitest';
import type { FlowReport, SlotReport } from '../../formats/report.js';
import { stillFailing } from './still-failing.js';

const flow = (sink: SlotReport): FlowReport => ({ hash: 'h', state: 'running', outputs: { sink } });

test.each([
  ['starting', 'same', 'failing'],
  ['retrying', 'same', 'failing'],
  ['ok', 'same', 'ok'],
  ['retrying', 'edited', 'retrying'],
] as const)('after a failure, %s with the %s piece counts as %s', (state, piece, counted) => {
  const before = [flow({ state: 'failing', piece: 'same', message: 'refused' })];
  expect(stillFailing(flow({ state, piece }), before).outputs['sink']?.state).toBe(counted);
});
