import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { collectorsOf } from '../../src/core/collectors/collectors.js';
import { assessRoute } from '../../src/core/status/assess-collectors.js';
import { collectorObjects, filesOf, findingsOn, readSections, snapshotFrom } from '../support/collectors.js';
import { keyOf, type Moment, recordedMoments } from '../support/recorded-moments.js';
import { type Recorded, recordingsFolder } from '../support/recordings.js';
import { departures, essence } from './collector-essence.js';

const moments = recordedMoments();

/** Where kube-logging had not made all that its resources asked for, or Bulkhead refuses them. */
const apart = [
  'refused',
  // It waits for Fluentd's check before it makes any collector.
  'config-check-dry-run',
  // The API server refused its DaemonSet.
  'immutable-change 1',
  // Buffers in a Secret or a ConfigMap.
  'buffer-no-pvc 3',
  'buffer-no-pvc 4',
  // The Logging is going or gone.
  'minimal-standalone 1',
  'minimal-standalone 2',
];

function isCollectors({ kind, metadata }: Recorded): boolean {
  const app = metadata.labels?.['app.kubernetes.io/name'];
  return ['fluentbit', 'host-tailer', 'event-tailer'].includes(app) && kind !== 'PersistentVolumeClaim';
}

function momentNamed(title: string): Moment {
  return moments.find((moment) => moment.title === title)!;
}

/** Each agent's are built for the replica count that its recorded aggregator had. */
function ourObjects({ inputs, objects }: Moment): Recorded[] {
  const snapshot = snapshotFrom(inputs);
  const loggingOf = ({ metadata }: Recorded): unknown => metadata.labels['app.kubernetes.io/managed-by'];
  const replicasFor = (object: Recorded): number =>
    objects.find((each) => each.kind === 'StatefulSet' && loggingOf(each) === loggingOf(object))?.spec
      .replicas ?? 1;
  return collectorObjects(snapshot).map((object) =>
    collectorObjects(snapshot, { replicas: replicasFor(object) }).find(
      (each) => keyOf(each) === keyOf(object),
    ),
  );
}

function essences(objects: readonly Recorded[]): Record<string, Recorded> {
  return Object.fromEntries(objects.map((object) => [keyOf(object), essence(object)]));
}

/** Those that Fluent Bit would refuse or ignore, given what it accepts. */
function unknownKeys(text: string, keys: Recorded): string[] {
  return readSections(text).flatMap(([header, lines]) => {
    const kind = header.toLowerCase();
    const pairs = lines.map((line) => line.split(' '));
    const plugin = pairs.find(([key]) => key === 'name')?.[1] ?? '';
    const common = { ...keys.common[kind], ...(plugin === 'forward' && keys.common.network) };
    const known =
      kind in keys.common ? { ...common, ...keys[kind][plugin] } : (keys.upstreamFile[kind] ?? keys[kind]);
    const names = pairs.map(([key = '']) => key);
    return pairs.flatMap(([key = '', value], index) => {
      const entry = known[key] ?? (known[key.replace(/\d+$/, '')]?.prefix && {});
      const repeated = names.indexOf(key) < index && !entry?.repeatable;
      const wrongSwitch = entry?.type === 'bool' && !/^(on|off|true|false|yes|no)$/i.test(value ?? '');
      return !entry || !value || repeated || wrongSwitch ? `${header} ${key}` : [];
    });
  });
}

describe.skipIf(moments.length === 0)("kube-logging's recorded collectors and tailers", () => {
  const compared = moments.filter(({ title }) => !apart.includes(title));

  test.each(compared.map((moment) => [moment.title, moment] as const))('%s', (title, moment) => {
    const recorded = essences(moment.objects.filter(isCollectors));
    for (const { cases, change } of departures) if (cases.test(title)) change(recorded);
    expect(essences(ourObjects(moment))).toEqual(recorded);
  });

  test('Fluent Bit knows every key that we write, in a config or on a command line', () => {
    const keys: Recorded = JSON.parse(readFileSync(join(recordingsFolder, 'fluent-bit-keys.json'), 'utf8'));
    // The list has only the plugins that kube-logging uses.
    keys.filter.lua = { script: {}, call: {} };
    const objects = compared.flatMap(({ inputs }) => collectorObjects(snapshotFrom(inputs), { replicas: 2 }));
    const configs = objects
      .filter(({ kind }) => kind === 'Secret')
      .flatMap((secret) => [filesOf(secret)['fluent-bit.conf'], filesOf(secret)['upstream.conf']]);
    const commands = objects
      .flatMap(({ spec }) => spec?.template?.spec.containers ?? [])
      .filter(({ command }) => command?.includes('-i'))
      .map(({ command }) =>
        command
          .slice(1)
          .join('\n')
          .replace(/^-qq\n/m, '')
          .replace(/^-i\n/m, '[INPUT]\n    name ')
          .replace(/^-o\n/m, '[OUTPUT]\n    name ')
          .replace(/^-p\n([^=]+)=/gm, '    $1 '),
      );
    expect(commands.length).toBeGreaterThan(0);
    expect([...configs, ...commands].flatMap((text) => unknownKeys(text ?? '', keys))).toEqual([]);

    const theirs = momentNamed('fluentbit-tail').objects.find(
      (each) => keyOf(each) === 'Secret/logging/nodes-fluentbit',
    );
    expect(unknownKeys(theirs.stringData['fluent-bit.conf'], keys)).toEqual([
      'INPUT db_sync',
      'INPUT parse_0',
      'INPUT parse_1',
    ]);
  });

  test.each(['logging-route', 'logging-route 1', 'logging-route 2'])("%s: the route's status", (title) => {
    const { inputs, statuses } = momentNamed(title);
    const { fields, problems } = assessRoute(collectorsOf(snapshotFrom(inputs)).routes[0]!);
    const { tenants, noticesCount, problemsCount } = statuses['LoggingRoute/tenants'].status;
    expect(fields).toMatchObject({ tenants, noticesCount });
    expect(problems).toHaveLength(problemsCount);
  });

  test.each([
    ['refused', 'old-position-db', []],
    ['refused', 'old-parser', []],
    ['refused', 'mount-without-read-only', []],
    ['refused', 'grep-both', ['spec.fluentbit.filterGrep.LogicalOp']],
    ['refused', 'cri-and-parser', ['spec.fluentbit.inputTail.Parser']],
    ['refused', 'inline-and-standalone', ['spec.fluentbit', 'FluentbitAgent "nodes"']],
    [
      'buffer-no-pvc 3',
      'demo',
      ['spec.fluentbit.bufferStorageVolume.secret', 'spec.fluentbit.positiondb.configMap'],
    ],
    [
      'buffer-no-pvc 4',
      'demo',
      ['spec.fluentbit.bufferStorageVolume.configMap', 'spec.fluentbit.positiondb.secret'],
    ],
  ])('%s: Logging %s has problems at %j', (title, name, fields) => {
    const { problems } = findingsOn(snapshotFrom(momentNamed(title).inputs), 'Logging', name);
    expect(
      problems.map((problem) => problem.split(':')[0]).filter((field) => /fluentbit/i.test(field ?? '')),
    ).toEqual(fields);
  });
});
