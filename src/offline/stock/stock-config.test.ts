import { expect, test } from 'vitest';
import { mountFrom, pieceContext, valueFrom } from '../../../test/support/piece-context.js';
import { compileFilters, compileOutput } from '../../fluentd/compile/compile.js';
import type { OutputPlugins } from '../../fluentd/plugins/registry.js';
import type { PieceContext } from '../../fluentd/plugins/writing/compiled.js';
import { renderStockConfig } from './stock-config.js';
import type { StockFlow, StockInput } from './stock-input.js';

function flow(
  context: PieceContext,
  name: string,
  spec: OutputPlugins,
  more: { flowLabel?: string; labels?: Record<string, string> } = {},
): StockFlow {
  const { namespace } = context;
  const { flowLabel, labels } = more;
  return {
    kind: 'Flow',
    namespace,
    name,
    flowLabel,
    routed: flowLabel === undefined,
    filters: { compiled: compileFilters([], [], context) },
    outputs: [{ kind: 'Output', namespace, name: 'out', compiled: compileOutput(spec, context), labels }],
  };
}

function render(
  flows: readonly StockFlow[],
  showSecrets = true,
  fluentd: StockInput['fluentd'] = {},
): string {
  return renderStockConfig({ logging: 'main', fluentd, metrics: false, flows }, { showSecrets });
}

test("two namespaces' equal labels become distinct, and each relabel follows its own", () => {
  const config = render(
    ['b', 'a'].flatMap((namespace) => {
      const context = pieceContext({ namespace });
      const labels = { '@audit': `flow:${namespace}:audit` };
      return [
        flow(context, 'audit', { nullout: {} }, { flowLabel: '@audit' }),
        flow(context, 'app', { relabel: { label: '@audit' } }, { labels }),
      ];
    }),
  );
  const sentTo = (namespace: string) =>
    new RegExp(`@id flow:${namespace}:app:.*\n *@label (.*)`).exec(config)?.[1];
  const labelOf = (namespace: string) =>
    new RegExp(`<label (.*)>\n.*\n.*\n *@id flow:${namespace}:audit:`).exec(config)?.[1];
  expect([sentTo('a'), labelOf('a')]).toEqual(['@audit', '@audit']);
  expect(sentTo('b')).toMatch(/^@[0-9a-f]{32}$/);
  expect(labelOf('b')).toBe(sentTo('b'));
});

test('mounted files whose names collide stay apart', () => {
  const mounting = (namespace: string, secret: string): StockFlow =>
    flow(pieceContext({ namespace }, { [secret]: { ca: `of ${namespace}` } }), 'app', {
      loki: { ca_cert: mountFrom(secret, 'ca') },
    });
  const paths = render([mounting('team', 'a-tls'), mounting('team-a', 'tls')]).match(
    /\/fluentd\/secret\/.*/g,
  );
  expect(paths).toEqual([
    '/fluentd/secret/team-a-tls-ca',
    expect.stringMatching(/^\/fluentd\/secret\/team-a-tls-ca-\w{12}$/),
  ]);
});

test('Secret values and credentials are masked unless asked for', () => {
  const context = pieceContext({}, { login: { password: 'hush "one"\nhush' } });
  const http = {
    endpoint: 'https://me:hush-two@logs.example.com',
    headers: { Authorization: 'Bearer "hush"' },
    auth: { username: { value: 'shipper' }, password: valueFrom('login', 'password') },
  };
  const flows = [flow(context, 'app', { http })];
  const fluentd = { tls: { enabled: true, sharedKey: 'hush-three' } };
  expect(render(flows, true, fluentd).match(/hush/g)).toHaveLength(5);
  const masked = render(flows, false, fluentd);
  expect(masked).not.toContain('hush');
  expect(masked).toContain('endpoint https://me:********@logs.example.com\n');
  expect(masked).toContain('password ********\n      username shipper\n');
});
