import { tlsFolder } from '../../fluentd/compile/forward-source.js';
import { filesFolder } from '../../formats/pipeline.js';

/** Where things are mounted in a Fluentd container. */
export const folders = {
  config: '/fluentd/etc',
  runtime: '/fluentd/bulkhead',
  shards: '/fluentd/shards',
  report: '/fluentd/report',
  files: filesFolder,
  tls: tlsFolder,
  log: '/fluentd/log',
  checkTemporary: '/fluentd/tmp',
  buffers: '/buffers',
  temporary: '/tmp',
} as const;

/** The volume at each folder but the buffers', whose name follows its claim. Sidecars may mount these. */
export const volumeNames = {
  config: 'config',
  runtime: 'bulkhead-runtime',
  shards: 'bulkhead-shards',
  report: 'bulkhead-report',
  files: 'output-secret',
  tls: 'fluentd-tls',
  log: 'bulkhead-log',
  checkTemporary: 'bulkhead-tmp',
  temporary: 'bulkhead-scratch',
} as const;
