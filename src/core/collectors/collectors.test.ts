import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  collectorObjects,
  filesOf,
  findingsOn,
  manifest,
  readSections,
  type Sent,
  snapshotFrom,
} from '../../../test/support/collectors.js';
import { fluentbitSpec } from '../../api/definitions/fluentbit.js';
import type { Field } from '../../base/schema/field.js';
import type { ClusterFacts } from '../../workloads/collectors/agent.js';
import type { Snapshot } from '../model/snapshot.js';
import { collectorsOf } from './collectors.js';

const logging = (spec: object = {}, name = 'demo', labels: object = {}): object =>
  manifest('Logging', name, { controlNamespace: 'logging', fluentd: {}, ...spec }, { labels });

function withAgent(spec: object, loggingSpec: object = {}, ...others: object[]): Snapshot {
  return snapshotFrom([logging(loggingSpec), manifest('FluentbitAgent', 'nodes', spec), ...others]);
}

function made(kind: string, snapshot: Snapshot, facts: Partial<ClusterFacts> = {}): Sent {
  return collectorObjects(snapshot, facts).find((object) => object.kind === kind);
}

/** The lines of each section with this header. */
function written(header: string, snapshot: Snapshot, facts: Partial<ClusterFacts> = {}): string[][] {
  return Object.entries(filesOf(made('Secret', snapshot, facts)))
    .flatMap(([name, text]) => (name.endsWith('.conf') ? readSections(text) : []))
    .flatMap(([name, lines]) => (name === header ? [lines] : []));
}

const fieldsOf = (findings: readonly string[]): string[] =>
  findings.map((finding) => finding.split(': ')[0]!);

/** For each scalar in a definition, its dotted path and a way to build a spec that sets only it. */
function leaves(field: Field, path: string[] = []): [string, Field, (value: unknown) => object][] {
  const wrapped = (
    inner: Field,
    step: string,
    wrap: (value: unknown) => object,
  ): ReturnType<typeof leaves> =>
    ['object', 'array'].includes(inner.type)
      ? leaves(inner, [...path, step]).map(([at, leaf, build]) => [at, leaf, (value) => wrap(build(value))])
      : [[[...path, step].join('.'), inner, wrap]];
  if (field.type === 'array') return wrapped(field.items!, '0', (value) => [value]);
  return Object.entries(field.fields ?? {}).flatMap(([key, inner]) =>
    wrapped(inner, key, (value) => ({ [key]: value })),
  );
}

describe('text from a spec', () => {
  const texts = leaves(fluentbitSpec).filter(
    ([path, { type }]) => type === 'string' && path !== 'customParsers',
  );
  const tls = { enabled: true, secretName: 'tls' };

  test('never adds a line to the config, in any field', () => {
    const breakers = fc.constantFrom('\n', '\r', '\r\n', '\0', '\u0085');
    const payload = fc
      .tuple(fc.constantFrom('a', '/a', '1', 'a b', '${A}'), breakers)
      .map(([start, breaker]) => `${start}${breaker}    Injected yes`);
    fc.assert(
      fc.property(payload, (value) => {
        for (const [path, , build] of texts) {
          const spec: Sent = build(value);
          const secret = made('Secret', withAgent({ ...spec, tls: { ...tls, ...spec.tls } }));
          expect(JSON.stringify(filesOf(secret ?? {})), path).not.toContain('Injected');
        }
      }),
      { seed: 7, numRuns: 4 },
    );
  });

  test('is named when it has a line break, and the shared key is not shown', () => {
    const { problems } = findingsOn(
      withAgent({ tls: { ...tls, sharedKey: 'hunter2\nx' } }),
      'FluentbitAgent',
      'nodes',
    );
    expect(problems).toEqual([expect.stringMatching(/^spec\.tls\.sharedKey: .*line break/)]);
    expect(problems.join()).not.toContain('hunter2');
  });

  test('may end in the line break of a YAML block, and may name an environment variable', () => {
    const snapshot = withAgent({ inputTail: { Mem_Buf_Limit: '${LIMIT}', Exclude_Path: '*.gz\n' } });
    expect(written('INPUT', snapshot)[0]).toEqual(
      expect.arrayContaining(['mem_buf_limit ${LIMIT}', 'exclude_path *.gz']),
    );
  });

  test('stays one operand of the modify filter', () => {
    const values = ['two words', '"quoted already"', 'say "hi" \\', '"open'];
    const rules = values.map((value) => ({ Set: { key: 'k', value } }));
    expect(
      written('FILTER', withAgent({ filterModify: [{ rules }] }))
        .at(-1)
        ?.slice(2),
    ).toEqual([
      'set k "two words"',
      'set k "quoted already"',
      'set k "say \\"hi\\" \\\\"',
      'set k "\\"open"',
    ]);
  });
});

test('every field changes an object or gets a finding', () => {
  const monitored = { enabled: true, serviceMonitor: true, prometheusRules: true };
  const plain = JSON.stringify(collectorObjects(withAgent({})));
  const samples: Record<string, unknown[]> = {
    string: ['sample'],
    boolean: [true, false],
    integer: [77],
    intOrString: [77],
    map: [{ key: 'value' }],
    open: [{ key: 'value' }],
  };
  const unnoticed = leaves(fluentbitSpec).filter(([path, { type }, build]) =>
    samples[type]!.every((value) => {
      const block = path.split('.')[0]!;
      const around: Sent = /^(bufferVolumeM|m)etrics$/.test(block) ? { [block]: monitored } : {};
      const spec: Sent = build(value);
      const snapshot = withAgent({ [block]: around[block] ? { ...monitored, ...spec[block] } : spec[block] });
      const { problems, warnings } = findingsOn(snapshot, 'FluentbitAgent', 'nodes');
      const before = around[block] ? JSON.stringify(collectorObjects(withAgent(around))) : plain;
      return problems.length + warnings.length === 0 && JSON.stringify(collectorObjects(snapshot)) === before;
    }),
  );
  expect(unnoticed.map(([path]) => path)).toEqual([]);
});

test.each([
  [{ inputTail: { Mem_Buf_Limit: '5Mi' } }, 'spec.inputTail.Mem_Buf_Limit'],
  [{ inputTail: { Skip_Long_Lines: 'maybe' } }, 'spec.inputTail.Skip_Long_Lines'],
  [{ bufferStorage: { 'storage.path': 'spool' } }, 'spec.bufferStorage["storage.path"]'],
  [{ bufferStorage: { 'storage.path': '/tail-db/' } }, 'spec.bufferStorage["storage.path"]'],
  [{ filterGrep: { Regex: ['only-a-key'] } }, 'spec.filterGrep.Regex[0]'],
  [{ filterModify: [{ rules: [{ Rename: { key: 'a' } }] }] }, 'spec.filterModify[0].rules[0].Rename.value'],
  [{ filterModify: [{ conditions: [{}] }] }, 'spec.filterModify[0].conditions[0]'],
  [{ forwardOptions: { Retry_Limit: 'often' } }, 'spec.forwardOptions.Retry_Limit'],
  [{ logLevel: 'loud' }, 'spec.logLevel'],
  [{ flush: -1 }, 'spec.flush'],
  [{ targetPort: 70_000 }, 'spec.targetPort'],
  [{ metrics: { port: 9200 }, bufferVolumeMetrics: { enabled: true } }, 'spec.bufferVolumeMetrics.port'],
  [{ metrics: { enabled: true, interval: 'soon' } }, 'spec.metrics.interval'],
  [{ tls: { enabled: true } }, 'spec.tls.secretName'],
  [{ resources: { requests: { memory: '1Gi' } } }, 'spec.resources'],
  [{ labels: { 'no good': 'x' } }, 'spec.labels["no good"]'],
  [{ dnsPolicy: 'None' }, 'spec.dnsConfig'],
  [{ positiondb: { pvc: {} } }, 'spec.positiondb.pvc.source.claimName'],
  [
    { extraVolumeMounts: [{ source: '/a', destination: '/var/log' }] },
    'spec.extraVolumeMounts[0].destination',
  ],
])('%j has a problem at %s, which its Logging repeats', (spec, field) => {
  const snapshot = withAgent(spec);
  const { problems } = findingsOn(snapshot, 'FluentbitAgent', 'nodes');
  expect(fieldsOf(problems)).toEqual([field]);
  expect(findingsOn(snapshot, 'Logging', 'demo').problems).toEqual([
    `FluentbitAgent "nodes": ${problems[0]}`,
  ]);
});

test.each([
  [{}, { fluentd: { tls: { enabled: true, secretName: 'tls' } } }, 'spec.tls.enabled'],
  [{}, { fluentd: null }, 'spec'],
  [{ loggingRef: 'absent' }, {}, 'spec.loggingRef'],
  [{ metrics: { serviceMonitor: true } }, {}, 'spec.metrics.serviceMonitor'],
  [{ customConfigSecret: 'own', flush: 3 }, {}, 'spec.flush'],
])('%j under %j has a warning at %s', (spec, loggingSpec, field) => {
  const { problems, warnings } = findingsOn(withAgent(spec, loggingSpec), 'FluentbitAgent', 'nodes');
  expect([problems, fieldsOf(warnings)]).toEqual([[], [field]]);
});

test('upstream nodes have the port, TLS, the key and acknowledgements', () => {
  const tls = { enabled: true, secretName: 'tls', sharedKey: 'key' };
  const spec = { enableUpstream: true, tls, forwardOptions: { Require_ack_response: true } };
  const nodes = written('NODE', withAgent(spec, { fluentd: { port: 24224, tls } }), { replicas: 2 });
  const wanted = ['port 24224', 'tls On', 'tls.verify On', 'shared_key key', 'require_ack_response true'];
  expect(nodes).toEqual([expect.arrayContaining(wanted), expect.arrayContaining(wanted)]);
  expect(written('NODE', withAgent(spec), { replicas: 0 })).toHaveLength(1);
});

describe('the defaults', () => {
  const volumesOf = (spec: object): Sent =>
    Object.fromEntries(
      made('DaemonSet', withAgent(spec)).spec.template.spec.volumes.map(({ name, ...source }: Sent) => [
        name,
        source,
      ]),
    );

  test('ask for acknowledgements, and keep positions and chunks on the node', () => {
    expect(written('OUTPUT', withAgent({}))[0]).toContain('require_ack_response true');
    expect(written('INPUT', withAgent({}))[0]).toContain('storage.type filesystem');
    expect(volumesOf({})).toMatchObject({
      positiondb: { hostPath: { path: '/var/lib/bulkhead/logging/nodes/positiondb' } },
      buffers: { hostPath: { path: '/var/lib/bulkhead/logging/nodes/buffers' } },
    });
  });

  test.each([
    [{ security: { securityContext: { runAsUser: 1000 } } }, 'spec.security'],
    [{ security: { podSecurityContext: { runAsNonRoot: true } } }, 'spec.security'],
    [{ updateStrategy: { rollingUpdate: { maxSurge: '10%', maxUnavailable: 0 } } }, 'spec.updateStrategy'],
  ])('cannot use the node with %j, which gets a warning', (spec, field) => {
    expect(volumesOf(spec)).toMatchObject({ positiondb: { emptyDir: {} }, buffers: { emptyDir: {} } });
    expect(fieldsOf(findingsOn(withAgent(spec), 'FluentbitAgent', 'nodes').warnings)).toEqual([field]);
  });

  test.each([
    [{}, ['net.keepalive_idle_timeout 3', 'net.keepalive_max_recycle 10']],
    [{ network: { connectTimeout: 5 } }, ['net.keepalive_idle_timeout 3', 'net.keepalive_max_recycle 10']],
    [
      { network: { keepaliveMaxRecycle: 7 } },
      ['net.keepalive_idle_timeout 3', 'net.keepalive_max_recycle 7'],
    ],
    [{ enableUpstream: true }, []],
  ])('with %j renew connections by %j', (spec, limits) => {
    const [output = []] = written('OUTPUT', withAgent(spec));
    expect(output.filter((line) => line.startsWith('net.keepalive_'))).toEqual(limits);
  });

  test.each([{}, { enableUpstream: true }])(
    "with %j leave the pods alone when Fluentd's replicas change",
    (spec) => {
      const [one, three] = [1, 3].map((replicas) => made('DaemonSet', withAgent(spec), { replicas }));
      expect(three).toEqual(one);
    },
  );

  test.each([
    ['2.2.2', false],
    ['3.1.1', false],
    ['3.1.2', true],
    ['3.1', true],
    ['3.10.0-debug', true],
    ['latest', true],
  ])('for the image %s have a key of 3.1.2: %s', (tag, isWritten) => {
    const [input = []] = written('INPUT', withAgent({ image: { tag } }));
    expect(input.includes('file_cache_advise On')).toBe(isWritten);
  });
});

test('a health check starts the HTTP server, and Docker nodes get its parser', () => {
  expect(written('SERVICE', withAgent({ healthCheck: {} }))[0]).toContain('http_server On');
  expect(written('INPUT', withAgent({}), { docker: true })[0]).toContain('parser docker');
});

test('a renewed certificate replaces the pods, or with hot reload is watched for', () => {
  const tls = { enabled: true, secretName: 'tls' };
  const template = (spec: object, certificates: string): Sent =>
    made('DaemonSet', withAgent(spec), { certificates }).spec.template;
  expect(template({ tls }, 'old')).not.toEqual(template({ tls }, 'new'));
  const reloading = { tls, configHotReload: {} };
  expect(template(reloading, 'old')).toEqual(template(reloading, 'new'));
  expect(template(reloading, 'new').spec.containers[1].args).toContain('--volume-dir=/fluent-bit/tls/');
});

describe('a LoggingRoute', () => {
  const route = (targets: object, name = 'route'): object =>
    manifest('LoggingRoute', name, { source: '', targets });
  const tenants = { matchLabels: { tenant: 'yes' } };
  const tenant = (name: string, spec: object): object =>
    logging(
      { loggingRef: name, controlNamespace: name, watchNamespaces: [name], ...spec },
      name,
      tenants.matchLabels,
    );

  test("takes nothing but names from a tenant's Logging, and one tenant's mistake is its own", () => {
    const sly = tenant('sly', {
      watchNamespaces: ['sly', '*', 'a\n[OUTPUT]'],
      clusterDomain: 'x\n    Match *',
    });
    const snapshot = withAgent(
      {},
      {},
      route(tenants),
      route(tenants, 'again'),
      sly,
      tenant('idle', { fluentd: null }),
    );
    expect(written('INPUT', snapshot)).toEqual([
      expect.arrayContaining(['path /var/log/containers/*_sly_*.log']),
    ]);
    expect(written('OUTPUT', snapshot)).toEqual([
      expect.arrayContaining(['host sly-fluentd.sly.svc.cluster.local.']),
    ]);
    expect(findingsOn(snapshot, 'LoggingRoute', 'route').problems).toEqual([
      'spec.targets: Logging "idle" gets no records, because it has no Fluentd.',
    ]);
    expect(collectorsOf(snapshot).agents[0]).toMatchObject({ problems: [], waitsFor: undefined });
  });

  test("with a bad selector keeps its source's collectors as they are", () => {
    const snapshot = withAgent({}, {}, route({ matchExpressions: [{ key: 'a', operator: 'Near' }] }));
    expect(fieldsOf(findingsOn(snapshot, 'LoggingRoute', 'route').problems)).toEqual([
      'spec.targets.matchExpressions[0].operator',
    ]);
    expect(collectorsOf(snapshot).agents[0]?.waitsFor).toBe('LoggingRoute "route"');
  });
});
