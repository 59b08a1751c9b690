import { createHash } from 'node:crypto';
import type { FluentbitSpec } from '../../api/resources.js';
import { type Agent, type ClusterFacts, folders, type RouteTarget } from './agent.js';
import { keepsChunksByDefault, readsFromHeadByDefault } from './node-state.js';
import { type FluentBitSection, isOn, section, type SectionEntries, withDefaults } from './sections.js';

const logFolder = '/var/log/containers';
const criParser = 'cri-log-compatibility';

/** These give way to `multiline.parser`. */
export const olderParserKeys: readonly string[] = [
  'Parser',
  'Parser_Firstline',
  'Parser_N',
  'Multiline',
  'Multiline_Flush',
  'Docker_Mode',
  'Docker_Mode_Flush',
  'Docker_Mode_Parser',
];

/** Fluent Bit's stock `cri` parser, with the line under `log`, which is where Merge_Log looks for it. */
export const criParserSection: FluentBitSection = section('PARSER', {
  Name: criParser,
  Format: 'regex',
  Regex: '^(?<time>[^ ]+) (?<stream>stdout|stderr) (?<logtag>[^ ]*) (?<log>.*)$',
  Time_Key: 'time',
  Time_Format: '%Y-%m-%dT%H:%M:%S.%L%z',
});

export function tenantTag({ name }: RouteTarget): string {
  return `kubernetes.${createHash('sha256').update(name).digest('hex').slice(0, 10)}.*`;
}

/** The Kubernetes filter cuts off as many characters as this has, so it fits every tenant's tag. */
export const tenantTagPrefix = 'kubernetes.0000000000.var.log.containers.';

export function chosenParser({ inputTail, parser }: FluentbitSpec): string | undefined {
  return inputTail?.Parser?.trim() || parser?.trim() || undefined;
}

export function effectiveParser(spec: FluentbitSpec, { docker }: ClusterFacts): string {
  return chosenParser(spec) ?? (docker ? 'docker' : 'cri');
}

export function joinsLinesItself({ inputTail = {} }: FluentbitSpec): boolean {
  return (
    Boolean(inputTail['multiline.parser']?.length) || isOn(inputTail.Multiline) || isOn(inputTail.Docker_Mode)
  );
}

function tailEntries(agent: Agent, facts: ClusterFacts): SectionEntries {
  const { spec, loggingSpec } = agent;
  const { DB, DB_Sync, Parser_N = [], 'multiline.parser': multiline = [], ...given } = spec.inputTail ?? {};
  const parser = effectiveParser(spec, facts);
  const defaults = {
    Path: `${logFolder}/*.log`,
    Tag: 'kubernetes.*',
    // Unlike the others, an empty one means that there is none.
    DB: DB ?? `${folders.positions}/tail-containers-state.db`,
    'DB.locking': true,
    'DB.sync': DB_Sync,
    File_Cache_Advise: 'On',
    // Fluent Bit refuses one that is less than the first size.
    Buffer_Max_Size: given.Buffer_Chunk_Size ? undefined : '2M',
    Read_From_Head: readsFromHeadByDefault(spec) || undefined,
    // A collector that is behind goes on reading a log that the kubelet has rotated.
    Rotate_Wait: '60',
    Mem_Buf_Limit: '5MB',
    Refresh_Interval: '5',
    Skip_Long_Lines: 'On',
    // A pause would stop the reading of every pod's log for one pod's flood.
    ...(keepsChunksByDefault(agent)
      ? { 'storage.type': 'filesystem', 'storage.pause_on_chunks_overlimit': 'off' }
      : { 'storage.pause_on_chunks_overlimit': 'on' }),
  };
  const entries = withDefaults(defaults, given);
  if (multiline.length > 0) {
    const kept = Object.entries(entries).filter(([key]) => !olderParserKeys.includes(key));
    return {
      ...Object.fromEntries(kept),
      'multiline.parser': multiline.map((name) => name.trim()).join(', '),
    };
  }
  return {
    ...entries,
    Parser: loggingSpec.enableDockerParserCompatibilityForCRI && parser === 'cri' ? criParser : parser,
    ...Object.fromEntries(Parser_N.map((name, index) => [`Parser_${index + 1}`, name])),
  };
}

/** Each tenant has an input of its own, so that one that cannot deliver pauses only its own reading. */
export function inputs(agent: Agent, facts: ClusterFacts): FluentBitSection[] {
  const entries = { Name: 'tail', ...tailEntries(agent, facts) };
  if (agent.tenants.length === 0) return [section('INPUT', entries)];
  return agent.tenants.map((tenant) => {
    const files = tenant.namespaces?.map((namespace) => `*_${namespace}_*.log`) ?? ['*.log'];
    return section('INPUT', {
      ...entries,
      Path: files.map((file) => `${logFolder}/${file}`).join(','),
      Tag: tenantTag(tenant),
      DB: `${folders.positions}/tail-containers-state-${tenant.name}.db`,
    });
  });
}
