/** Makes a recorded object and one of ours comparable, and lists where ours differ on purpose. */
import { filesOf, readSections } from '../support/collectors.js';
import type { Recorded } from '../support/recordings.js';

/** What the API server fills in, by key. An empty object or string says nothing either. */
const serverDefaults: Readonly<Record<string, unknown>> = {
  defaultMode: 420,
  dnsPolicy: 'ClusterFirst',
  failureThreshold: 3,
  internalTrafficPolicy: 'Cluster',
  ipFamilyPolicy: 'SingleStack',
  maxSurge: 0,
  maxUnavailable: 1,
  partition: 0,
  periodSeconds: 10,
  podManagementPolicy: 'OrderedReady',
  restartPolicy: 'Always',
  revisionHistoryLimit: 10,
  sampleLimit: 0,
  schedulerName: 'default-scheduler',
  scheme: 'HTTP',
  sessionAffinity: 'None',
  successThreshold: 1,
  terminationGracePeriodSeconds: 30,
  terminationMessagePath: '/dev/termination-log',
  terminationMessagePolicy: 'File',
  timeoutSeconds: 1,
  type: 'RollingUpdate',
  whenDeleted: 'Retain',
  whenScaled: 'Retain',
};
const beside = ['apiVersion', 'uid', 'serviceAccount', 'ipFamilies', 'logging.banzaicloud.io/operator'];

function plain(value: Recorded, key = ''): Recorded {
  if (key.startsWith('checksum/')) return 'a checksum';
  // The recording is of an unversioned build.
  if (typeof value === 'string') return value.replace(/(kube-logging\/.*):latest$/, '$1:6.7.0');
  if (typeof value !== 'object') return value;
  if (Array.isArray(value)) return value.map((item) => plain(item));
  const entries = Object.entries(value)
    .filter(([name, inner]) => !beside.includes(name) && inner !== serverDefaults[name])
    .map(([name, inner]) => [name, plain(inner, name)])
    .filter(([name, inner]) => name === 'emptyDir' || !['{}', '""'].includes(JSON.stringify(inner)));
  return Object.fromEntries(entries);
}

/** Our defaults against lost lines, and those that they replace. They have tests of their own. */
const deliveryDefaults = [
  'buffer_max_size 2M',
  'net.io_timeout 120',
  'net.keepalive on',
  'net.keepalive_idle_timeout 3',
  'net.keepalive_idle_timeout 30',
  'net.keepalive_max_recycle 10',
  'net.keepalive_max_recycle 100',
  'read_from_head true',
  'require_ack_response true',
  'rotate_wait 60',
  'scheduler.cap 15',
  'storage.max_chunks_up 20',
  'storage.pause_on_chunks_overlimit off',
  'storage.pause_on_chunks_overlimit on',
  'storage.total_limit_size 2G',
  'storage.type filesystem',
];

/** The order of a section's lines matters only among a modify filter's. */
function configOf(text: string): Recorded {
  return readSections(text)
    .filter(([, lines]) => !lines.includes('call whole_lines'))
    .map(([header, lines]) => [
      header,
      lines.includes('name modify')
        ? lines
        : lines.filter((line) => !deliveryDefaults.includes(line)).toSorted(),
    ]);
}

/** Undoes what a collector's pod has for the same reason. */
function withoutNodeState({ metadata, spec }: Recorded): void {
  delete metadata.annotations?.['checksum/lines.lua'];
  spec.volumes = spec.volumes.map((volume: Recorded) =>
    volume.hostPath?.path.startsWith('/var/lib/bulkhead/') ? { name: volume.name, emptyDir: {} } : volume,
  );
}

export function essence({ stringData, data, ...object }: Recorded): Recorded {
  const kept = plain({
    ...object,
    metadata: { ...object.metadata, namespace: object.metadata.namespace ?? '' },
  });
  const byName = (a: Recorded, b: Recorded): number => (a.name < b.name ? -1 : 1);
  if (kept.spec?.template) withoutNodeState(kept.spec.template);
  kept.spec?.template?.spec.volumes.sort(byName);
  for (const container of kept.spec?.template?.spec.containers ?? []) container.volumeMounts.sort(byName);
  for (const group of kept.spec?.groups ?? [])
    group.rules = group.rules.filter(({ alert }: Recorded) => alert !== 'FluentbitLosingRecords');
  // The recording has no alert prose.
  for (const rule of kept.spec?.groups?.[0].rules ?? [])
    if (rule.annotations.description) delete rule.annotations;
  if (object.kind !== 'Secret') return { ...kept, data };
  const files = Object.entries<string>(stringData ?? filesOf({ data })).filter(([name]) =>
    name.endsWith('.conf'),
  );
  return { ...kept, files: Object.fromEntries(files.map(([name, text]) => [name, configOf(text)])) };
}

type State = Record<string, Recorded>;

interface Departure {
  readonly why: string;
  readonly cases: RegExp;
  /** Turns the recorded objects into what Bulkhead makes. */
  readonly change: (recorded: State) => void;
}

/** Rewrites the lines of each section with this header, in every config. */
function lines(header: string, rewrite: (lines: string[]) => string[]): Departure['change'] {
  return (recorded) => {
    const sections = Object.values(recorded).flatMap(({ files = {} }) =>
      Object.values<Recorded>(files).flat(),
    );
    for (const section of sections)
      if (section[0] === header && !section[1].includes('name modify'))
        section[1] = rewrite(section[1]).toSorted();
  };
}

function replacing(header: string, pattern: RegExp, replacement: string): Departure['change'] {
  return lines(header, (all) => all.map((line) => line.replace(pattern, replacement)));
}

function pod(key: string, change: (spec: Recorded) => void): Departure['change'] {
  return (recorded) => change(recorded[key].spec.template.spec);
}

const mount = (name: string, mountPath: string): object => ({ name, mountPath });
const folder = (name: string, path: string): object => ({ name, hostPath: { path } });
const probe = { exec: { command: ['/bin/true'] } };

const reloader = {
  name: 'config-reloader',
  image: 'ghcr.io/kube-logging/logging-operator/config-reloader:6.7.0',
  imagePullPolicy: 'IfNotPresent',
  args: ['--volume-dir=/fluent-bit/etc-operator', '--webhook-url=http://127.0.0.1:2020/api/v2/reload'],
  ports: [{ containerPort: 9533, name: 'cr-monitor', protocol: 'TCP' }],
  volumeMounts: [mount('config', '/fluent-bit/etc-operator')],
};

/** By container, or else by workload. */
const usualResources: Readonly<Record<string, object>> = {
  'config-reloader': { requests: { cpu: '25m', memory: '25M' }, limits: { cpu: '100m', memory: '100M' } },
  'host-tailer': { requests: { cpu: '50m', memory: '50M' }, limits: { cpu: '200m', memory: '200M' } },
  'event-tailer': { requests: { cpu: '50m', memory: '128Mi' }, limits: { cpu: '200m', memory: '512Mi' } },
};

function reloadUpstreams(recorded: State): void {
  for (const [key, secret] of Object.entries(recorded)) {
    if (!secret.files?.['upstream.conf']) continue;
    const server = ['http_listen 127.0.0.1', 'http_port 2020', 'http_server On'];
    lines('SERVICE', (all) => [...all, ...server, 'hot_reload.ensure_thread_safety off'])({ secret });
    const { metadata, spec } = recorded[key.replace('Secret', 'DaemonSet')].spec.template;
    delete metadata.annotations;
    spec.containers[0].command.push('--enable-hot-reload');
    spec.containers[0].ports = [{ containerPort: 2020, name: 'monitor', protocol: 'TCP' }];
    spec.containers.push({ ...reloader });
  }
}

export const departures: readonly Departure[] = [
  { why: 'Fluent Bit ignores Listen', cases: /^/, change: replacing('SERVICE', /^listen /, 'http_listen ') },
  { why: 'and refuses DB_Sync', cases: /^fluentbit-tail/, change: replacing('INPUT', /^db_sync/, 'db.sync') },
  {
    why: 'and Parse_0',
    cases: /^fluentbit-tail$/,
    change: lines('INPUT', (all) =>
      all.map((line) => line.replace(/^parse_(\d)/, (_, n) => `parser_${Number(n) + 1}`)),
    ),
  },
  {
    why: 'and an empty Match',
    cases: /^fluentbit-filters 2/,
    change: replacing('FILTER', /^match $/, 'match *'),
  },
  {
    why: 'The certificate is checked',
    cases: /^tls/,
    change: replacing('OUTPUT', /^tls.verify Off/, 'tls.verify On'),
  },
  {
    why: 'Fluent Bit reads this for each node',
    cases: /^(scaling|long-name)/,
    change: lines('NODE', (all) => [...all, 'retain_metadata_in_forward_mode false']),
  },
  {
    why: 'An upstream is reloaded in place',
    cases: /^(scaling|long-name)/,
    change: reloadUpstreams,
  },
  {
    why: 'An older image gets no key that it would refuse',
    cases: /^fluentbit-pod$/,
    change: (recorded) => {
      const later = /^(file_cache_advise|kube_token_ttl|namespace_labels|retain_metadata_in_forward_mode) /;
      for (const header of ['INPUT', 'FILTER', 'OUTPUT'])
        lines(header, (all) => all.filter((line) => !later.test(line)))(recorded);
    },
  },
  {
    why: "A pod's name is its StatefulSet's and its ordinal",
    cases: /^long-name/,
    change: (recorded) => {
      const set = 'platform-observability-production-europe--993b69de';
      replacing('NODE', /platform-observability-production-europe--daea4c96/, `${set}-0`)(recorded);
    },
  },
  {
    why: "A tenant's host has the cluster domain",
    cases: /^logging-route/,
    change: replacing('OUTPUT', /\.svc$/, '.svc.cluster.local.'),
  },
  {
    why: 'A source with no Fluentd keeps its forward options',
    cases: /^logging-route 2/,
    change: lines('OUTPUT', (all) => [...all, 'retain_metadata_in_forward_mode false', 'retry_limit False']),
  },
  {
    why: 'podSecurityContext is taken whole',
    cases: /^security/,
    change: pod('DaemonSet/logging/demo-fluentbit', ({ securityContext }) =>
      Object.assign(securityContext, { supplementalGroups: [4], seccompProfile: { type: 'Unconfined' } }),
    ),
  },
  {
    why: 'The SCC role is not left behind',
    cases: /^security 2/,
    change: (recorded) => {
      for (const kind of ['Role', 'RoleBinding']) delete recorded[`${kind}/logging/demo-scc-privileged`];
    },
  },
  {
    why: "A sidecar's pull secrets are used",
    cases: /^buffer-metrics-tuned/,
    change: pod(
      'DaemonSet/logging/nodes-fluentbit',
      (spec) => (spec.imagePullSecrets = [{ name: 'pull-exporter' }]),
    ),
  },
  {
    why: "So are a tailer's",
    cases: /^host-tailer/,
    change: pod('DaemonSet/logging/tuned-host-tailer', (spec) =>
      spec.imagePullSecrets.unshift({ name: 'pull-fluent-bit' }),
    ),
  },
  {
    why: 'Overrides add volumes and mounts, and their readiness probe is used',
    cases: /^host-tailer/,
    change: pod('DaemonSet/logging/overridden-host-tailer', (spec) => {
      const positions = mount('positions', '/var/pos');
      const [file, journal] = spec.containers;
      spec.volumes = [
        folder('positions', '/var/pos'),
        ...spec.volumes,
        folder('srv-app', '/srv/app'),
        folder('var-log', '/var/log'),
      ];
      file.volumeMounts = [positions, ...file.volumeMounts, mount('srv-app', '/srv/app')];
      journal.volumeMounts = [positions, ...journal.volumeMounts, mount('var-log', '/var/log')];
      for (const container of spec.containers) container.readinessProbe = probe;
    }),
  },
  {
    why: 'The same probe',
    cases: /^event-tailer/,
    change: pod(
      'StatefulSet/logging/tuned-event-tailer',
      (spec) => (spec.containers[0].readinessProbe = probe),
    ),
  },
  {
    why: 'A quota wants resources of every container',
    cases: /^/,
    change: (recorded) => {
      for (const { metadata, spec } of Object.values(recorded))
        for (const container of spec?.template?.spec.containers ?? []) {
          const usual =
            usualResources[container.name] ?? usualResources[metadata.labels['app.kubernetes.io/name']];
          if (usual) container.resources ??= usual;
        }
    },
  },
];
