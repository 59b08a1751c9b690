/** The samples of `bulkhead try`, and the pod that they come from. */
import { createReadStream } from 'node:fs';
import type { Manifests } from '../../offline/manifests/load.js';
import { largestSamplesMiB, type SamplePod } from '../../offline/try/samples.js';
import { CommandError, UsageError } from '../arguments.js';
import { inputsFromFiles } from '../explain/explain-inputs.js';
import { unreadable } from '../files.js';
import { containersOf, parseLabels } from '../pod-flags.js';
import { readText } from '../read-sources.js';
import type { Terminal } from '../terminal.js';

interface SampleFlags {
  readonly logs?: string | undefined;
  readonly line?: readonly string[] | undefined;
}

type PodFlags = Partial<Record<'namespace' | 'pod' | 'container' | 'host', string>> & { label?: string[] };

const howToGiveSamples = 'Give sample logs with --logs FILE, with --line TEXT, or through a pipe.';

export async function readSampleText(
  { logs, line }: SampleFlags,
  manifestPaths: readonly string[],
  terminal: Terminal,
): Promise<{ readonly name: string; readonly text: string }> {
  if (line && logs !== undefined) throw new UsageError('Give either --logs or --line.');
  if (line) return { name: '--line', text: line.join('\n') };
  const path = logs ?? '-';
  if (path === '-' && manifestPaths.includes('-'))
    throw new UsageError(
      'Standard input has the manifests, so give the samples with --logs FILE or --line TEXT.',
    );
  const name = path === '-' ? 'standard input' : path;
  const stream = path === '-' ? terminal.stdin() : createReadStream(path);
  if (logs === undefined && 'isTTY' in stream && stream.isTTY) throw new UsageError(howToGiveSamples);
  const text = await readText(stream, largestSamplesMiB).catch(unreadable(name));
  if (text === undefined) {
    throw new CommandError(
      `Cannot use ${name} as samples. It is larger than ${largestSamplesMiB} MiB. Take a part, as with "head -n 1000".`,
    );
  }
  if (logs === undefined && text === '') throw new UsageError(howToGiveSamples);
  return { name, text };
}

function onlyNamespace({ objects }: Manifests): string | undefined {
  const namespaces = new Set(objects.filter(({ kind }) => kind === 'Flow').map(({ namespace }) => namespace));
  return namespaces.size === 1 ? [...namespaces][0] : undefined;
}

export function samplePod(flags: PodFlags, manifests: Manifests): SamplePod {
  const namespace = flags.namespace ?? onlyNamespace(manifests) ?? 'default';
  const { pod } = inputsFromFiles(manifests, namespace, flags.pod);
  return {
    namespace,
    name: flags.pod ?? 'sample',
    container: containersOf(pod, flags.container)[0] ?? 'app',
    host: flags.host ?? pod?.host ?? 'node',
    labels: { ...pod?.labels, ...parseLabels(flags.label) },
  };
}
