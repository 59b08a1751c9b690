import { expect, test } from 'vitest';
import { mountFromSecret, places, secretWith, tenantFilters } from '../../../../test/support/policy.js';

const raw = (...lines: string[]): object => ({ raw: { config: lines.join('\n') } });
const metric = (name: string): object => ({
  prometheus: { metrics: [{ name, type: 'counter', desc: 'd' }] },
});
const parsing = (parse: object): object => ({ parser: { reserve_data: true, parse } });

test.each([
  ['record_modifier.prepare_value', { record_modifier: { prepare_value: '@a = 1' } }],
  ['parser.parse.type', parsing({ type: '/../../tmp/team-a/x' })],
  ['parser.parse.patterns[0].format', parsing({ type: 'multi_format', patterns: [{ format: '../x' }] })],
  ['stdout.output_type', { stdout: { output_type: '/../x' } }],
  [
    'parser.parse.custom_pattern_path',
    parsing({ type: 'grok', custom_pattern_path: { value: '/fluentd/secret' } }),
  ],
  ['geoip.geoip2_database', { geoip: { geoip2_database: '/buffers/x' } }],
  ['grep.regexp[0].pattern', { grep: { regexp: [{ key: 'a', pattern: `/${'a'.repeat(8192)}/` }] } }],
  ['concat.multiline_start_regexp', { concat: { multiline_start_regexp: 'a'.repeat(8193) } }],
  [
    'parser.parse.multiline[0]',
    parsing({ type: 'multiline', format_firstline: '/a/', multiline: Array(3).fill('a'.repeat(3000)) }),
  ],
  ['parser.parse.grok_pattern', parsing({ type: 'grok', grok_pattern: '%{IP}'.repeat(65) })],
  ['prometheus.metrics[0].name', metric('fluentd_output_status_retry_count')],
  ['prometheus.metrics[0].name', metric('bulkhead_x')],
  ['prometheus.metrics[0].name', metric('"a\\n"')],
  ['raw.config', raw('@type exec_filter', 'command id')],
  ['raw.config', raw('@type tag_normaliser', 'format x')],
  ['raw.config', raw('@type ua_parser', 'patterns_path /etc/passwd')],
  ['raw.config', raw('@type stdout', '@label @ROOT')],
  ['raw.config', raw('@type stdout', '<storage>', 'path /buffers/x', '</storage>')],
  ['raw.config', raw('@type parser', '<parse>', 'type ../x', '</parse>')],
  ['raw.config', raw('@type parser', '<parse>', '@type ../x', '</parse>')],
  ['raw.config', raw('@type parser', '<parse>', '@type grok', 'custom_pattern_path /etc', '</parse>')],
  ['raw.config', raw('@type record_modifier', 'prepare_value 1')],
  ['raw.config', raw('@type record_transformer', 'enable_ruby', '<record>', 'a ${Process.pid}', '</record>')],
  ['raw.config', raw('@type prometheus', '<metric>', 'name fluentd_x', '</metric>')],
])('case %# is refused at %s', (field, filter) => {
  expect(places(tenantFilters([filter]).problems)).toEqual([`PolicyViolation spec.filters[0].${field}`]);
});

test.each([
  { grep: { regexp: [{ key: 'a', pattern: '/^(a+)+\\1$/' }] } },
  parsing({ type: 'multi_format', patterns: [{ format: 'json' }, { format: '/^(?<a>.*)$/' }] }),
  parsing({ type: 'installed_by_the_administrator' }),
  parsing({ type: 'grok', grok_pattern: '%{MINE}', custom_pattern_path: mountFromSecret }),
  { prometheus: { labels: { host: '${hostname}', name: 'fluentd_x' }, metrics: [{ name: 'lines_total' }] } },
  { record_transformer: { records: [{ '@type': '../x', url: 'localhost:24240', path_suffix: '/' }] } },
  raw('@type grep', '@log_level warn', '<and>', '<exclude>', 'key a', 'pattern /b/', '</exclude>', '</and>'),
  raw('@type record_modifier', '<record>', 'prepare_value ${record["a"]}', '</record>'),
  raw('@type parser', 'key_name log', '<parse>', '@type multiline', 'format1 /a/', '</parse>'),
])('case %# is accepted as it is', (filter) => {
  expect(tenantFilters([filter], secretWith('MINE a'))).toMatchObject({ problems: [], warnings: [] });
});

test('a mounted file of patterns has a size limit', () => {
  const filter = parsing({ type: 'grok', grok_pattern: '%{A}', custom_pattern_path: mountFromSecret });

  expect(places(tenantFilters([filter], secretWith('a'.repeat(65_537))).problems)).toEqual([
    'PolicyViolation spec.filters[0].parser.parse.custom_pattern_path',
  ]);
});

test("a raw filter's labels are reported, also when its type is only waived", () => {
  const filters = [raw('@type concat', 'timeout_label @a'), raw('@type other', '@label @b', 'path /x')];
  const { labels, warnings } = tenantFilters(filters, { trust: 'warn' });

  expect(labels.map(({ label }) => label)).toEqual(['@a', '@b']);
  expect(places(warnings)).toEqual(['PolicyWaived spec.filters[1].raw.config']);
});
