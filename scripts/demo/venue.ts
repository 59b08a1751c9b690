import type { ResourceStatus } from '../../src/api/resources.js';
import type { Metrics } from '../../test/support/cluster/metrics.js';
import type { LogRecord } from '../../test/support/log-source.js';

export type Teams = readonly [string, string, string];
export const teamNames: Teams = ['team-a', 'team-b', 'team-c'];

/** Each team has at most one Flow and one Output, by these names. */
export const resourceNames = { Flow: 'app', Output: 'sink' } as const;

/** Where the story is told: on a cluster, or on a local Fluentd. */
export interface Venue {
  /** Their namespaces. */
  readonly teams: Teams;
  /** The URL that stands for a team's log store. */
  destination(team: string): string;
  apply(kind: keyof typeof resourceNames, team: string, spec: object): Promise<void>;
  /** Of the team's Flow, unless it is about an earlier spec. */
  status(team: string): Promise<ResourceStatus | undefined>;
  /** Resolves once Fluentd has acknowledged the records. */
  send(tag: string, records: readonly unknown[]): Promise<void>;
  received(team: string): Promise<LogRecord[]>;
  fluentdLog(): Promise<string>;
  /** Changes when Fluentd restarts. */
  incarnation(): Promise<string>;
  /** The reasons of the events on the team's Flow. Only a cluster has any. */
  events?(team: string): Promise<string[]>;
  /** Runs `kubectl bulkhead` in the team's namespace, and returns what it prints. Only a cluster has it. */
  command?(team: string, args: readonly string[]): Promise<string>;
  /** Only an operator that the demo runs is asked for these. */
  metrics?(): Promise<Metrics> | undefined;
}
