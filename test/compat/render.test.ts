import { beforeAll, describe, expect, test } from 'vitest';
import { type Parsed, parseWithFluentd } from '../fluentd/plugins/fluentd-parser.js';
import { caseFile, caseNames, renderCase, type Rendered } from './render-case.js';
import { treeChanges } from './tree-changes.js';

const added = (...lines: string[]): string[] => lines.map((line) => `+ ${line}`);
const removed = (...lines: string[]): string[] => lines.map((line) => `- ${line}`);

/** Every way in which our config differs. docs/reference/plugin-values.md has the reasons. */
const differences: Readonly<Record<string, readonly string[]>> = {
  'filter-parser-no-firstline': removed('<parse>format_firstline='),
  'invalid-missing-secret': added('route flow:shop:optional', 'flow:shop:optional:output:shop:optional'),
  'model-copy-with-relabel': added('@label=@archive'),
  'model-deprecated-output-refs': added(
    'flow:shop:app:output:shop:sink',
    'flow:shop:both:clusteroutput:logging:central',
    'clusterflow:logging:all:clusteroutput:logging:central',
    'logging::demo:clusteroutput:logging:central',
  ),
  'model-explicit-false-and-zero': added(
    'group_drop_logs=false',
    'group_reset_rate_s=0',
    'flush_interval=0',
    'auto_typecast=false',
    'reserve_data=false',
    '<parse>estimate_current_event=false',
    'logstash_format=false',
    ...['flush_at_shutdown=false', 'retry_max_times=0', 'retry_randomize=false'].map(
      (line) => `<buffer tag,time>${line}`,
    ),
    'expire_dns_cache=0',
    'phi_failure_detector=false',
    'tls_verify_hostname=false',
    '<server>weight=0',
    'rdkafka_options={"enable.ssl.certificate.verification":"false"}',
    'required_acks=0',
    'use_compression=false',
    'use_http=false',
    'use_json=false',
    'use_ssl=false',
  ),
  'model-flow-exclude-namespace-labels': added('<match>namespace_labels=stage:dev'),
  'model-flow-without-outputs': removed(
    'route flow:shop:app',
    'route clusterflow:logging:all',
    'flow:shop:app:0',
    'clusterflow:logging:all:0',
  ),
  'model-forward-input': ['+ source_hostname_key=peer_name', '- sourceHostnameKey=peer_name'],
  'model-multi-line-values': [
    '+ <auth>password=fake "first" #1\n\tsecond\\line',
    '- <auth>password=fake "first" #1\n\tsecond\\line\n',
  ],
  'model-same-output-twice': removed('flow:shop:app:output:shop:sink again'),
  'model-special-characters': [
    ...added('<record>hash=a #b', '<record>padded=  padded  ', '<record>two words=v'),
    ...removed('<record>hash=a', '<record>padded=padded', '<record>two=words v'),
  ],
};

/** Cut from the input and the recorded config, so that the rest of the case can be compared. */
const cuts: Readonly<Record<string, RegExp>> = {
  // Fluentd cannot parse the recorded line.
  'model-special-characters': /^ *bracket.*\n/m,
  // A key that the Secret lacks, which we refuse.
  'model-secret-precedence': /^ *tls_ca_cert_path.*\n( {6}.*\n)*/m,
};

/** Files that kube-logging mounts for no use. */
const needlessMount = (name: string, content: string): boolean =>
  name === 'invalid-mount-of-skipped-flow' || (name === 'model-secret-precedence' && content === '');

/** What stops kube-logging, and works here. */
const accepted = [
  'error-default-flow-filter-secret',
  'error-duplicate-flow-label',
  'error-label-hash-collision',
  'error-workers-buffer-disabled',
];

const overridden = 'model-config-override';
const failing = caseNames().filter((name) => caseFile(name, 'error.txt') !== undefined);
const compared = caseNames().filter((name) => !failing.includes(name) && name !== overridden);

describe.skipIf(compared.length === 0)("kube-logging's recorded configs", () => {
  const results = new Map<string, { rendered: Rendered; ours?: Parsed; theirs?: Parsed }>();

  beforeAll(() => {
    const cases = [...compared, ...accepted].map((name) => {
      const cut = (text: string): string => text.replace(cuts[name] ?? '', '');
      return { name, rendered: renderCase(name, cut), recorded: cut(caseFile(name, 'fluentd.conf') ?? '') };
    });
    const parsed = parseWithFluentd(cases.flatMap(({ rendered, recorded }) => [rendered.config, recorded]));
    for (const [index, { name, rendered }] of cases.entries()) {
      results.set(name, { rendered, ours: parsed[2 * index], theirs: parsed[2 * index + 1] });
    }
  }, 120_000);

  test.each(compared)('%s', (name) => {
    const { rendered, ours, theirs } = results.get(name) ?? {};
    expect([ours?.error, theirs?.error]).toEqual([undefined, undefined]);
    expect(theirs?.sections.length).toBeGreaterThan(2);
    if (name in differences)
      expect(treeChanges(ours?.sections ?? [], theirs?.sections ?? [])).toEqual(differences[name]);
    else expect(ours).toEqual(theirs);

    const mounts = Object.entries(
      JSON.parse(caseFile(name, 'mounts.json') ?? '{}') as Record<string, string>,
    );
    expect(rendered?.mounts).toEqual(
      Object.fromEntries(mounts.filter(([, content]) => !needlessMount(name, content))),
    );
  });

  test.each(failing.filter((name) => !accepted.includes(name)))('%s is a problem', (name) => {
    expect(renderCase(name).reasons).not.toEqual([]);
  });

  test.each(accepted)('%s is accepted, with distinct labels', (name) => {
    const { rendered, ours } = results.get(name) ?? {};
    const labels =
      ours?.sections.filter((section) => section.name === 'label').map(({ argument }) => argument) ?? [];
    expect(rendered?.reasons).toEqual([]);
    expect(labels.length).toBeGreaterThan(1);
    expect(new Set(labels).size).toBe(labels.length);
  });

  test('a mounted key that the Secret lacks is a problem', () => {
    expect(renderCase('model-secret-precedence').reasons).toContain('MissingSecret');
  });

  test('flowConfigOverride is the whole config', () => {
    expect(renderCase(overridden)).toMatchObject({
      config: caseFile(overridden, 'fluentd.conf'),
      reasons: [],
    });
  });
});
