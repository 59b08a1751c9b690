import { critical, warning, type Case, type Labels } from './alert-cases.js';

function podOf(job: string): Labels {
  return { job: `main-${job}`, namespace: 'logging', pod: 'main-0' };
}

const fluentd = podOf('fluentd-metrics');
const tenants = { ...fluentd, plugin_id: 'flow:team-a:app:output:team-a:sink' };
const admins = { ...fluentd, plugin_id: 'flow:team-a:app:clusteroutput:logging:archive' };
const nobodys = { ...fluentd, plugin_id: 'main-fluentd-error' };
const mebibyte = 2 ** 20;

function volume(alert: string, job: string): Case {
  const labels = { ...podOf(job), mountpoint: '/buffers' };
  return {
    alert,
    when: 'under 10% and then 5% is free',
    series: [
      ['node_filesystem_size_bytes', labels, '100x50'],
      ['node_filesystem_avail_bytes', labels, '11x11 9x11 4x20'],
    ],
    expected: {
      11: [],
      22: [{ ...labels, ...warning }],
      34: [
        { ...labels, ...warning },
        { ...labels, ...critical },
      ],
    },
  };
}

export const workloadCases: readonly Case[] = [
  {
    alert: 'FluentdNodeDown',
    when: "scrapes fail, and not for someone else's Fluentd",
    series: [
      ['up', fluentd, '1x4 0x20'],
      ['up', { ...fluentd, job: 'fluentd' }, '0x30'],
    ],
    expected: { 14: [], 15: [{ ...fluentd, ...critical }] },
  },
  {
    alert: 'FluentdQueueLength',
    when: 'a queue grows',
    series: [
      ['fluentd_status_buffer_queue_length', tenants, '0x9 0+24x20'],
      ['fluentd_status_buffer_queue_length', admins, '0x9 0+60x20'],
    ],
    expected: {
      9: [],
      20: [
        { ...tenants, tenant: 'team-a', ...warning },
        { ...admins, tenant: 'logging', ...warning },
        { ...admins, tenant: 'logging', ...critical },
      ],
    },
  },
  {
    alert: 'FluentdRecordsCountsHigh',
    when: 'a flood follows quiet',
    // The longer range has the shorter in it, so it takes samples that are off the ranges' edges to pass 3.
    series: [['fluentd_output_status_emit_records', tenants, `${'90000 _ '.repeat(11)}95000 _ 99000`]],
    expected: { 20: [], 24: [{ ...fluentd, ...critical }] },
  },
  {
    alert: 'FluentdRetry',
    when: 'retries go on, and not after a single one',
    series: [
      ['fluentd_status_retry_count', tenants, '0+1x40'],
      ['fluentd_status_retry_count', admins, '0 1x40'],
    ],
    expected: { 20: [], 21: [{ ...tenants, tenant: 'team-a', ...warning }] },
  },
  {
    alert: 'FluentdOutputError',
    when: 'a flush fails',
    series: [
      ['fluentd_output_status_num_errors', tenants, '0x4 1x30'],
      ['fluentd_output_status_num_errors', nobodys, '0x4 1x30'],
    ],
    expected: {
      4: [],
      6: [
        { ...tenants, tenant: 'team-a', ...warning },
        { ...nobodys, ...warning },
      ],
      20: [],
    },
  },
  {
    alert: 'FluentdPredictedBufferGrowth',
    when: 'large buffers grow fast',
    series: [
      [
        'fluentd_output_status_buffer_total_bytes',
        tenants,
        `${20 * mebibyte}x19 ${20 * mebibyte}+${50 * mebibyte}x20`,
      ],
    ],
    expected: { 19: [], 35: [{ job: 'main-fluentd-metrics', namespace: 'logging', ...warning }] },
  },
  volume('FluentdBufferSize', 'fluentd-buffer-metrics'),
  volume('FluentbitBufferSize', 'fluentbit-buffer-metrics'),
  ...['output_dropped_records', 'input_long_line_skipped'].map((name) => ({
    alert: 'FluentbitLosingRecords',
    when: `its ${name} grow`,
    series: [[`fluentbit_${name}_total`, podOf('fluentbit-metrics'), '0x14 1x20'] as const],
    expected: { 14: [], 16: [{ ...podOf('fluentbit-metrics'), ...warning }], 30: [] },
  })),
  {
    alert: 'FluentbitTooManyErrors',
    when: 'a collector keeps giving up',
    series: [['fluentbit_output_retries_failed_total', podOf('fluentbit-metrics'), '0x14 1+1x20']],
    expected: { 14: [], 25: [{ ...podOf('fluentbit-metrics'), ...warning }] },
  },
];
