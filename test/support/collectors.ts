import { formatFinding } from '../../src/base/problems/problem.js';
import { collectorsOf } from '../../src/core/collectors/collectors.js';
import type { Snapshot } from '../../src/core/model/snapshot.js';
import { dryRun } from '../../src/offline/dry-run.js';
import { loadManifests } from '../../src/offline/manifests/load.js';
import type { ClusterFacts } from '../../src/workloads/collectors/agent.js';
import { agentObjects } from '../../src/workloads/collectors/objects.js';
import { judgeTailer } from '../../src/workloads/tailers/judge.js';
import { asSent } from './aggregators.js';

export type Sent = ReturnType<typeof asSent>;

/** A section's name and its lines, each a key in lower case, a space and the value. */
type ReadSection = [string, string[]];

export function manifest(kind: string, name: string, spec: object, metadata: object = {}): object {
  const group = kind.endsWith('Tailer')
    ? 'logging-extensions.banzaicloud.io/v1alpha1'
    : 'logging.banzaicloud.io/v1beta1';
  return { apiVersion: group, kind, metadata: { name, ...metadata }, spec };
}

export function snapshotFrom(manifests: readonly object[]): Snapshot {
  const text = manifests.map((each) => JSON.stringify(each)).join('\n---\n');
  const sources = [{ file: 'test.yaml', text, discovered: false }];
  const { snapshot, errors } = loadManifests(
    { sources, errors: [] },
    { namespace: 'logging', partial: false },
  );
  if (errors[0]) throw new Error(errors[0].message);
  return snapshot;
}

/** Of the agents and tailers that have no problem. */
export function collectorObjects(snapshot: Snapshot, surroundings: Partial<ClusterFacts> = {}): Sent[] {
  const agents = collectorsOf(snapshot)
    .agents.filter(({ problems }) => problems.length === 0)
    .flatMap(({ agent }) => agentObjects(agent, { replicas: 1, docker: false, ...surroundings }));
  const tailers = (snapshot.collectors ?? [])
    .filter((resource) => resource.kind === 'HostTailer' || resource.kind === 'EventTailer')
    .flatMap((resource) => judgeTailer(resource).objects ?? []);
  return asSent([...agents, ...tailers]);
}

/** What `bulkhead validate` says of one resource. */
export function findingsOn(
  snapshot: Snapshot,
  kind: string,
  name: string,
): { problems: string[]; warnings: string[] } {
  const found = dryRun(snapshot).resources.find(({ source }) => source.kind === kind && source.name === name);
  if (!found) throw new Error(`${kind} ${name} was not assessed.`);
  return { problems: found.problems.map(formatFinding), warnings: found.warnings.map(formatFinding) };
}

export function filesOf(secret: Sent): Record<string, string> {
  const encoded = Object.entries<string>(secret.data ?? {});
  return Object.fromEntries(encoded.map(([name, text]) => [name, Buffer.from(text, 'base64').toString()]));
}

/** Reads line by line, as Fluent Bit does, and refuses a line that is neither a header nor an indented pair. */
export function readSections(text: string): ReadSection[] {
  const sections: ReadSection[] = [];
  for (const line of text.split(/\r?\n/).filter((each) => each.trim() !== '')) {
    const [, header, key, value = ''] = /^(?:\[(\w+)\]| {4}(\S+)(?: +(.*))?)$/s.exec(line) ?? [];
    const current = sections.at(-1);
    if (header) sections.push([header, []]);
    else if (key && current) current[1].push(`${key.toLowerCase()} ${value.trim()}`);
    else throw new Error(`Fluent Bit would not read the line ${JSON.stringify(line)}.`);
  }
  return sections;
}
