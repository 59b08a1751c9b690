import { quoted } from '../../base/problems/problem.js';
import { dnsLabel } from '../../workloads/aggregator/validation/constraints.js';
import type { Issuing } from '../../operator/http/webhook-issuer.js';
import { clusterFlags, parseArguments, UsageError } from '../arguments.js';

const text = { type: 'string' } as const;
const toggle = { type: 'boolean' } as const;

const flags = {
  ...clusterFlags,
  'enable-leader-election': toggle,
  'enable-telemetry-controller-route': toggle,
  'finalizer-cleanup': toggle,
  klogLevel: { type: 'string', default: '0' },
  'leader-election-namespace': text,
  'metrics-addr': { type: 'string', default: ':8080' },
  'output-format': text,
  pprof: toggle,
  'sync-period': text,
  'tenant-addr': { type: 'string', default: '0' },
  verbose: toggle,
  'watch-labeled-children': toggle,
  'watch-labeled-secrets': toggle,
  'watch-logging-name': text,
  'watch-namespace': text,
  'webhook-addr': { type: 'string', default: '0' },
  'webhook-cert-days': { type: 'string', default: '3650' },
  'webhook-cert-dir': { type: 'string', default: '/etc/bulkhead/webhook' },
  'webhook-config': text,
  'write-namespaces': text,
} as const;

/** kube-logging's flags that mean nothing here, and why. A Deployment that passes them still starts. */
const idleFlags = new Map([
  ['enable-telemetry-controller-route', 'the Telemetry Controller is not supported'],
  ['finalizer-cleanup', "Bulkhead sets no finalizer, and removes kube-logging's at once"],
  ['pprof', 'there is no Go profiler; start node with --cpu-prof or --inspect'],
  ['watch-labeled-children', "only Bulkhead's own objects are cached anyway"],
  ['watch-labeled-secrets', 'a Secret is read only when a spec refers to it'],
]);

const idleHelp = [...idleFlags].map(([name, cause]) => `      --${name.padEnd(35)}No effect: ${cause}`);

export const runHelp = `Runs the operator, in a pod or against the cluster of a kubeconfig.

Usage: bulkhead run [FLAGS]

Flags, with one dash or two:
      --metrics-addr [HOST]:PORT           Where to serve /metrics, /healthz and /readyz (default :8080, 0 for nowhere)
      --tenant-addr [HOST]:PORT            Where to answer tenants' status, tail and explain (default: nowhere)
      --webhook-addr [HOST]:PORT           Where to serve the admission webhook, over TLS (default: nowhere)
      --webhook-config NAME                Make its certificate and token, in the Secret and ValidatingWebhookConfiguration of this name
      --webhook-cert-days DAYS             The life of such a certificate (default 3650)
      --webhook-cert-dir DIR               Or else the folder with its tls.crt, tls.key and token (default /etc/bulkhead/webhook)
      --enable-leader-election             Act only while holding the Lease that kube-logging's operator uses
      --leader-election-namespace NAME     Where that Lease is (default: the pod's namespace, or the context's)
      --watch-logging-name NAME            Run only this Logging
      --watch-namespace NAME               Run only the Loggings that have this control namespace
      --write-namespaces NAME,...          Make objects only in these namespaces, and no cluster roles (default: anywhere)
      --sync-period DURATION               How often to reconcile when nothing has changed, as in 1h30m (default 10h)
      --output-format FORMAT               How to write the log: json (default) or console
      --verbose                            Also log each request to the API server
      --klogLevel LEVEL                    From 6 up, the same as --verbose (default 0)
      --kubeconfig FILE                    The cluster (default: as kubectl)
      --context NAME                       The context of the kubeconfig to use
${idleHelp.join('\n')}

Examples:
  bulkhead run --enable-leader-election
  bulkhead run --kubeconfig ./kubeconfig --metrics-addr 127.0.0.1:9090 --output-format console
`;

export interface ListenAddress {
  readonly host: string | undefined;
  readonly port: number;
}

export interface RunFlags {
  readonly kubeconfig: string | undefined;
  readonly context: string | undefined;
  readonly listen: ListenAddress | undefined;
  readonly tenants: ListenAddress | undefined;
  readonly webhook: ListenAddress | undefined;
  readonly webhookCredentials: string | Issuing;
  readonly election: { readonly namespace: string | undefined } | undefined;
  readonly loggingName: string | undefined;
  readonly controlNamespace: string | undefined;
  readonly writeNamespaces: readonly string[] | undefined;
  readonly syncPeriodMs: number;
  readonly logFormat: 'json' | 'console';
  readonly verbose: boolean;
  readonly idle: readonly { readonly flag: string; readonly cause: string }[];
}

/** Go's flags take one dash too, and a switch takes `=true` or `=false`. */
function fromGoStyle(arg: string): string[] {
  const [, name = '', value] = /^--?([a-zA-Z][\w-]+)(?:=(.*))?$/s.exec(arg) ?? [];
  if (!name) return [arg];
  const isToggle = Object.entries(flags).some(([key, { type }]) => key === name && type === 'boolean');
  if (isToggle && /^(false|f|0)$/i.test(value ?? '')) return [];
  return [
    value === undefined || (isToggle && /^(true|t|1)$/i.test(value)) ? `--${name}` : `--${name}=${value}`,
  ];
}

function refuse(flag: keyof typeof flags, wanted: string, given: string): never {
  throw new UsageError(`--${flag} must be ${wanted}, not ${quoted(given)}.`);
}

function addressOf(flag: keyof typeof flags, given: string): ListenAddress | undefined {
  if (given === '0') return undefined;
  const [, host, port] = /^\[?(.*?)\]?:(\d{1,5})$/.exec(given) ?? [];
  return Number(port) < 2 ** 16
    ? { host: host || undefined, port: Number(port) }
    : refuse(flag, '[HOST]:PORT', given);
}

function namespacesOf(given: string): string[] {
  const names = given.split(',');
  const isValid = names.every((name) => new RegExp(`^${dnsLabel}$`).test(name));
  return isValid ? names : refuse('write-namespaces', 'names of namespaces with commas between them', given);
}

function daysOf(given: string): number {
  return /^[1-9]\d{0,5}$/.test(given)
    ? Number(given)
    : refuse('webhook-cert-days', 'a whole number from 1 to 999999', given);
}

const unitMs: Readonly<Record<string, number>> = {
  ns: 1e-6,
  us: 1e-3,
  µs: 1e-3,
  ms: 1,
  s: 1e3,
  m: 6e4,
  h: 36e5,
};
/** A timer that is set for longer rings at once. */
const longestTimerMs = 2 ** 31 - 1;

/** A Go duration. */
function periodOf(given: string): number {
  const parts = [...given.matchAll(/(\d+\.?\d*|\.\d+)([nuµm]s|[smh])/gy)];
  const ms = parts.reduce((sum, [, amount, unit = '']) => sum + Number(amount) * (unitMs[unit] ?? 0), 0);
  if (parts.map(([part]) => part).join('') !== given || ms < 1000)
    refuse('sync-period', 'a duration of at least 1s, such as 10m or 1h30m', given);
  return Math.min(ms, longestTimerMs);
}

export function readRunFlags(args: readonly string[]): RunFlags {
  const { values, positionals } = parseArguments(args.flatMap(fromGoStyle), flags);
  if (positionals[0] !== undefined)
    throw new UsageError(`run takes only flags, not ${quoted(positionals[0])}.`);
  const format = values['output-format'] || 'json';
  const leaseNamespace = values['leader-election-namespace'] || undefined;
  if (leaseNamespace && !values['enable-leader-election'])
    throw new UsageError('--leader-election-namespace needs --enable-leader-election.');
  if (!/^\d+$/.test(values.klogLevel)) refuse('klogLevel', 'a whole number', values.klogLevel);
  return {
    kubeconfig: values.kubeconfig,
    context: values.context,
    listen: addressOf('metrics-addr', values['metrics-addr']),
    tenants: addressOf('tenant-addr', values['tenant-addr']),
    webhook: addressOf('webhook-addr', values['webhook-addr']),
    webhookCredentials: values['webhook-config']
      ? { name: values['webhook-config'], days: daysOf(values['webhook-cert-days']) }
      : values['webhook-cert-dir'],
    election: values['enable-leader-election'] ? { namespace: leaseNamespace } : undefined,
    loggingName: values['watch-logging-name'] || undefined,
    controlNamespace: values['watch-namespace'] || undefined,
    writeNamespaces: values['write-namespaces'] ? namespacesOf(values['write-namespaces']) : undefined,
    syncPeriodMs: periodOf(values['sync-period'] || '10h'),
    logFormat:
      format === 'json' || format === 'console' ? format : refuse('output-format', 'json or console', format),
    verbose: values.verbose === true || Number(values.klogLevel) >= 6,
    idle: [...idleFlags].filter(([flag]) => flag in values).map(([flag, cause]) => ({ flag, cause })),
  };
}
