import type { FilterPlugins } from '../../../src/fluentd/plugins/registry.js';
import { mountFrom } from '../../support/piece-context.js';

export interface FilterExample {
  readonly filter: FilterPlugins;
  /** Each is sent with Kubernetes metadata. */
  readonly given: readonly Record<string, unknown>[];
  /** Each record that arrives, in order, has these fields. `tag` is its tag. */
  readonly arrives: readonly Record<string, unknown>[];
}

const trace = [
  'java.lang.IllegalStateException: no stock\n',
  '\tat shop.Cart.add(Cart.java:12)\n',
  '\tat shop.Main.main(Main.java:3)\n',
];
const firefox = 'Mozilla/5.0 (X11; Linux x86_64; rv:120.0) Gecko/20100101 Firefox/120.0';

/** By a name that can be a namespace's. */
export const filterExamples: Readonly<Record<string, FilterExample>> = {
  'concat-lines': {
    filter: { concat: { n_lines: 2 } },
    given: [{ message: 'a' }, { message: 'b' }],
    arrives: [{ message: 'a\nb' }],
  },
  'concat-blank-separator': {
    filter: { concat: { n_lines: 2, separator: ' ' } },
    given: [{ message: 'a' }, { message: 'b' }],
    arrives: [{ message: 'ab' }],
  },
  'concat-timer': {
    filter: {
      concat: {
        multiline_start_regexp: '/^start/',
        separator: '" "',
        flush_interval: 1,
        timeout_label: '@late',
      },
    },
    given: [{ message: 'start' }, { message: 'more' }],
    arrives: [{ message: 'start more' }],
  },
  dedot: {
    filter: { dedot: { de_dot_nested: true, de_dot_separator: '-' } },
    given: [{ outer: { 'a.b': 1 } }],
    arrives: [{ outer: { 'a-b': 1 } }],
  },
  'detect-exceptions-timer': {
    filter: { detectExceptions: { languages: ['java'], multiline_flush_interval: '0.2' } },
    given: trace.map((message) => ({ message })),
    arrives: [{ message: trace.join(''), tag: 'app' }],
  },
  'elasticsearch-genid': {
    filter: {
      elasticsearch_genid: {
        hash_id_key: 'id',
        use_record_as_seed: true,
        record_keys: 'message',
        hash_type: 'md5',
      },
    },
    given: [{ message: 'a' }],
    arrives: [{ id: 'DMF1ucDxtqgxw5niaXcmYQ==' }],
  },
  grep: {
    filter: {
      grep: {
        regexp: [{ key: 'message', pattern: '/ #\\d/' }],
        or: [{ exclude: [{ key: 'level', pattern: '/debug/' }] }],
      },
    },
    given: [{ message: 'order 1' }, { message: 'order #2', level: 'debug' }, { message: 'order #3' }],
    arrives: [{ message: 'order #3' }],
  },
  'kube-events-timestamp': {
    filter: {
      kube_events_timestamp: {
        timestamp_fields: ['event.time', 'event.last', 'event.first'],
        mapped_time_key: 'at',
      },
    },
    given: [{ event: { last: '2024-05-06T07:08:09Z' } }],
    arrives: [{ at: '2024-05-06T07:08:09Z' }],
  },
  'parser-multi-format': {
    filter: {
      parser: {
        parse: {
          type: 'multi_format',
          patterns: [
            { format: 'json' },
            { format: 'regexp', expression: '/^n=(?<n>\\d+)$/', types: 'n:integer' },
          ],
        },
      },
    },
    given: [{ message: '{"n": 1}' }, { message: 'n=2' }],
    arrives: [{ n: 1 }, { n: 2 }],
  },
  'parser-grok': {
    filter: {
      parser: {
        parse: {
          type: 'grok',
          custom_pattern_path: mountFrom('grok', 'patterns'),
          grok_patterns: [{ pattern: '%{ORDER:order}' }],
        },
      },
    },
    given: [{ message: 'paid A-17' }],
    arrives: [{ order: 'A-17' }],
  },
  'parser-logfmt': {
    filter: { parser: { reserve_data: true, parse: { type: 'logfmt' } } },
    given: [{ message: 'level=warn' }],
    arrives: [{ level: 'warn', message: 'level=warn' }],
  },
  'parser-multiline': {
    filter: {
      parser: { parse: { type: 'multiline', multiline: ['/^(?<first>.*)\\n/', '/(?<second>.*)/'] } },
    },
    given: [{ message: 'a\nb' }],
    arrives: [{ first: 'a', second: 'b' }],
  },
  prometheus: {
    filter: {
      prometheus: {
        labels: { team: 'a' },
        metrics: [{ name: 'orders_total', type: 'counter', desc: 'Orders #1', labels: { level: '$.level' } }],
      },
    },
    given: [{ level: 'info' }],
    arrives: [{ level: 'info' }],
  },
  raw: {
    filter: {
      raw: {
        config: '@type record_transformer\n<record>\n  a "b c" # a comment\n  list [1, 2]\n</record>\n',
      },
    },
    given: [{}],
    arrives: [{ a: 'b c', list: [1, 2] }],
  },
  'record-modifier': {
    filter: {
      record_modifier: {
        replaces: [{ key: 'message', expression: '/\\d+/', replace: '' }],
        records: [{ level: '${record["a"]["b"]}' }],
      },
    },
    given: [{ message: 'card 1234', a: { b: 'warn' } }],
    arrives: [{ message: 'card ', level: 'warn' }],
  },
  'record-transformer': {
    filter: {
      record_transformer: {
        enable_ruby: true,
        records: [{ '@app': '${record.dig("a", "b") || "none"}', 'two words': 'a #b' }],
      },
    },
    given: [{}],
    arrives: [{ '@app': 'none', 'two words': 'a #b' }],
  },
  stdout: {
    filter: { stdout: { output_type: 'json' } },
    given: [{ message: 'a' }],
    arrives: [{ message: 'a' }],
  },
  'tag-normaliser': {
    filter: { tag_normaliser: { format: 'pods.${namespace_name}' } },
    given: [{}],
    arrives: [{ tag: 'pods.tag-normaliser' }],
  },
  throttle: {
    filter: {
      // Periods follow the wall clock, so a short one could end among these records.
      throttle: {
        group_key: 'user',
        group_bucket_limit: 2,
        group_bucket_period_s: 1e9,
        group_reset_rate_s: 0,
      },
    },
    given: [...Array.from({ length: 5 }, () => ({ user: 'a' })), { user: 'b' }],
    arrives: [{ user: 'a' }, { user: 'a' }, { user: 'b' }],
  },
  useragent: {
    filter: { useragent: { key_name: 'agent', flatten: true } },
    given: [{ agent: firefox }],
    arrives: [{ ua_browser_family: 'Firefox' }],
  },
};

export const grokSecret = { grok: { patterns: 'ORDER [A-Z]-\\d+\n' } };
