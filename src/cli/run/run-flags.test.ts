import { expect, test } from 'vitest';
import { readRunFlags } from './run-flags.js';
import { createLog } from './run-log.js';

test("Go's forms of a flag are read", () => {
  const args = [
    '-metrics-addr',
    '127.0.0.1:9090',
    '-watch-logging-name=main',
    '-verbose=true',
    '--pprof=false',
    '-klogLevel=2',
    '-enable-leader-election=true',
    '-finalizer-cleanup',
    '-watch-namespace=logging',
    '-output-format=console',
    '-write-namespaces=logging,log-agents',
  ];
  expect(readRunFlags(args)).toMatchObject({
    listen: { host: '127.0.0.1', port: 9090 },
    loggingName: 'main',
    verbose: true,
    election: { namespace: undefined },
    controlNamespace: 'logging',
    logFormat: 'console',
    writeNamespaces: ['logging', 'log-agents'],
    idle: [{ flag: 'finalizer-cleanup' }],
  });
});

test.each([
  [[], { host: undefined, port: 8080 }],
  [['--metrics-addr=[::1]:81'], { host: '::1', port: 81 }],
  [['--metrics-addr=0'], undefined],
])('%j listens on %j', (args, listen) => {
  expect(readRunFlags(args).listen).toEqual(listen);
});

test.each([
  [['--metrics-addr=8080'], '--metrics-addr must be [HOST]:PORT, not "8080".'],
  [['--metrics-adr=:1'], 'Did you mean "--metrics-addr"?'],
  [['--sync-period=10'], '--sync-period must be a duration of at least 1s'],
  [['--sync-period=1h 2m'], '--sync-period must be a duration'],
  [['--sync-period=5ms'], '--sync-period must be a duration'],
  [['--output-format=xml'], '--output-format must be json or console, not "xml".'],
  [['--klogLevel=high'], '--klogLevel must be a whole number'],
  [['--leader-election-namespace=a'], 'needs --enable-leader-election'],
  [['--write-namespaces=a, b'], '--write-namespaces must be names of namespaces'],
  [['main'], 'run takes only flags'],
])('%j is refused', (args, message) => {
  expect(() => readRunFlags(args)).toThrow(message);
});

test.each([
  ['', 36_000_000],
  ['1h30m', 5_400_000],
  ['1.5s500ms', 2000],
  ['8760h', 2 ** 31 - 1],
])('a sync period of %j is %d ms', (period, ms) => {
  expect(readRunFlags([`--sync-period=${period}`]).syncPeriodMs).toBe(ms);
});

test('the console format has one line for each entry, and a high klogLevel shows requests', () => {
  let text = '';
  const log = createLog(readRunFlags(['-output-format=console', '-klogLevel=6']), (line) => (text += line));
  log.debug({ name: 'a\nb' }, 'request');
  expect(text).toMatch(/^\S+Z\tDEBUG\trequest\t\{"name":"a\\nb"\}\n$/);
});
