import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { compileFilters, compileOutput } from '../../../src/fluentd/compile/compile.js';
import { filterFields, outputFields } from '../../../src/fluentd/plugins/registry.js';
import type { Compiled } from '../../../src/fluentd/plugins/writing/compiled.js';
import { type CheckRequest, type Verdict, verdictPrefix } from '../../../src/formats/verdict.js';
import { mustRun } from '../../support/command.js';
import { fluentdInstall, gemsApart } from '../../support/fluentd-install.js';
import { pieceContext } from '../../support/piece-context.js';
import { apart, exampleSecrets } from './example-needs.js';
import { filterExamples } from './filter-examples.js';
import { outputExamples } from './output-examples.js';

type Probed = Verdict & {
  readonly hash: string;
  readonly reachedNetwork: boolean;
  readonly unread: string[];
};

const context = pieceContext({}, exampleSecrets);

const unread: Readonly<Record<string, readonly string[]>> = {
  // Only the default image's fork of the gem has it.
  elasticsearch: ['data_stream_template_use_index_patterns_wildcard'],
  awsElasticsearch: ['data_stream_template_use_index_patterns_wildcard'],
  // The gem's <format> section hides its parameter of the same name.
  azurestorage: ['format'],
  // The gem copies the whole <headers> section, which Fluentd does not count as reading.
  vmwareLogIntelligence: ['Authorization', 'Content-Type', 'structure'],
};

const examples = [
  ...Object.entries(outputExamples).flatMap(([key, specs]) =>
    specs.map((spec: object, index) => ({
      key,
      name: `${key} ${index + 1}`,
      compiled: compileOutput({ [key]: spec }, context),
    })),
  ),
  ...Object.entries(filterExamples).map(([name, { filter }]) => ({
    key: Object.keys(filter).join(),
    name,
    compiled: compileFilters([filter], ['spec', 'filters'], context),
  })),
];

const badPattern = compileFilters(
  [
    { stdout: {} },
    {
      grep: {
        and: [
          {
            regexp: [
              { key: 'a', pattern: '/a/' },
              { key: 'b', pattern: '/(/' },
            ],
          },
        ],
      },
    },
  ],
  ['spec', 'filters'],
  context,
);
const badBuffer = compileOutput({ redis: { buffer: { flush_mode: 'sometimes' } } }, context);
const probing = compileOutput(
  { elasticsearch: { host: '127.0.0.1', data_stream_enable: true, data_stream_name: 'logs' } },
  context,
);
const probingByCurl = compileOutput(
  {
    elasticsearch: {
      host: '127.0.0.1',
      data_stream_enable: true,
      data_stream_name: 'logs',
      http_backend: 'typhoeus',
    },
  },
  context,
);
const misspelt = compileOutput(
  { kafka: { brokers: '127.0.0.1:9', default_topic: 'logs', format: {}, kafka_agg_max_bytes: 1 } },
  context,
);

const folder = mkdtempSync(join(tmpdir(), 'bulkhead-gems-'));
const verdicts = new Map<string, Probed>();

async function check(all: readonly Compiled[], gems: NodeJS.ProcessEnv = {}): Promise<void> {
  const batch: CheckRequest = {
    version: 1,
    workers: 1,
    pieces: all.flatMap(({ piece }) => piece ?? []),
    files: Object.fromEntries(all.flatMap(({ files }) => Object.entries(files))),
  };
  const file = join(folder, 'batch.json.gz');
  writeFileSync(file, gzipSync(JSON.stringify(batch)));
  const { ruby, env } = fluentdInstall('1.19');
  const output = await mustRun(
    [ruby, '-r', join(import.meta.dirname, 'probe.rb'), 'runtime/check.rb', file],
    {
      env: {
        ...env,
        ...gems,
        // On a busy machine, the larger gems take longer to load than a check may.
        BULKHEAD_CHECK_WALL_SECONDS: '200',
        BULKHEAD_BUFFERS_DIR: join(folder, 'buffers'),
      },
    },
  );
  for (const line of output.split('\n').filter((text) => text.startsWith(verdictPrefix))) {
    const verdict = JSON.parse(line.slice(verdictPrefix.length)) as Probed;
    verdicts.set(verdict.hash, verdict);
  }
}

function verdictOf({ piece, problems }: Compiled): Probed | undefined {
  expect(problems).toEqual([]);
  return verdicts.get(piece?.hash ?? '');
}

beforeAll(async () => {
  for (const name of ['buffers', 'files']) mkdirSync(join(folder, name));
  const compiledWhere = (isApart: boolean): Compiled[] =>
    examples.filter(({ key }) => apart.includes(key) === isApart).map(({ compiled }) => compiled);
  await check([...compiledWhere(false), badPattern, badBuffer, probing, probingByCurl, misspelt]);
  await check(compiledWhere(true), gemsApart);
}, 240_000);

afterAll(() => rmSync(folder, { recursive: true }));

test('every plugin but geoip, whose gem does not build offline, has an example', () => {
  const tried = new Set(examples.map(({ key }) => key));
  expect(Object.keys({ ...outputFields, ...filterFields }).filter((key) => !tried.has(key))).toEqual([
    'geoip',
  ]);
});

test.each(examples)(
  '$name is configured to the end by its gem, which reads every parameter',
  ({ key, compiled }) => {
    expect(verdictOf(compiled)).toEqual({
      hash: compiled.piece?.hash,
      outcome: 'passed',
      reachedNetwork: false,
      unread: unread[key] ?? [],
    });
  },
);

describe('the same check', () => {
  test('shows a pass that only the blocked network gave', () => {
    for (const compiled of [probing, probingByCurl])
      expect(verdictOf(compiled)).toMatchObject({ outcome: 'passed', reachedNetwork: true });
  });

  test('shows a parameter that the gem does not read', () => {
    expect(verdictOf(misspelt)).toMatchObject({ outcome: 'passed', unread: ['kafka_agg_max_bytes'] });
  });

  test.each([
    [badPattern, ['spec', 'filters', 1, 'grep', 'and', 0, 'regexp', 1, 'pattern']],
    [badBuffer, ['spec', 'redis', 'buffer', 'flush_mode']],
  ])('fails a bad value, which leads back to its field', (compiled, path) => {
    const verdict = verdictOf(compiled);
    expect(verdict?.outcome === 'failed' && compiled.fieldAt(verdict.at)).toEqual(path);
  });
});
