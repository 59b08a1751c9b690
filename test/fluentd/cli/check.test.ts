import { expect, test } from 'vitest';
import type { ManifestReview } from '../../../src/cli/review.js';
import { bulkhead, flow, manifest, output, yaml } from '../../cli/run-cli.js';
import { fluentdInstall } from '../../support/fluentd-install.js';

test('validate --check names the field that only Fluentd refuses, and not a plugin that it merely lacks', async () => {
  const filters = [
    { stdout: {} },
    { grep: { regexp: [{ key: 'message', pattern: String.raw`/(?<=line.*)\d/` }] } },
  ];
  const text = yaml(
    flow('a/app', { filters }),
    output('a/sink'),
    flow('b/app'),
    output('b/sink'),
    flow('c/app'),
    manifest('Output', 'c/sink', { logdna: { api_key: 'key', hostname: 'c' } }),
  );
  expect((await bulkhead(['validate', '-'], text)).status).toBe(0);

  const { status, out, err } = await bulkhead(['validate', '--check', '-o', 'json', '-'], text, {
    env: fluentdInstall().env,
  });
  const { resources, diagnostics } = JSON.parse(out) as ManifestReview;
  expect(diagnostics.filter(({ severity }) => severity === 'error')).toMatchObject([
    {
      reason: 'CheckFailed',
      field: 'spec.filters[1].grep.regexp[0].pattern',
      line: 14,
      message: expect.stringContaining('look-behind'),
    },
  ]);
  expect(resources.filter(({ kind }) => kind === 'Flow').map(({ active }) => active)).toEqual([
    false,
    true,
    true,
  ]);
  expect([status, err]).toEqual([1, expect.stringContaining('has no logdna plugin')]);
});
