import { pipelineIdOf } from '../../formats/ids.js';

export interface RunningBuffer {
  /** The plugin id of its Output. */
  readonly slot: string;
  readonly type: string;
  /** As written. With several workers there is none. */
  readonly path?: string;
}

export interface RunningConfig {
  /** Pipeline ids. */
  readonly flows: ReadonlySet<string>;
  readonly buffers: readonly RunningBuffer[];
}

/** Line by line, since kube-logging escapes each line break in a value. A plugin's id precedes its sections. */
export function readRunningConfig(text: string): RunningConfig {
  const flows = new Set<string>();
  const buffers: RunningBuffer[] = [];
  let slot = '';
  let buffer: RunningBuffer | undefined;
  for (const line of text.split('\n')) {
    const [, key = '', value = ''] = /^(\S+)\s*(.*)$/s.exec(line.trim()) ?? [];
    if (/^<buffer>?$/.test(key)) buffer = { slot, type: 'memory' };
    else if (buffer && key === '@type') buffer = { ...buffer, type: value };
    else if (buffer && key === 'path') buffer = { ...buffer, path: value };
    else if (buffer && key === '</buffer>') {
      buffers.push(buffer);
      buffer = undefined;
    } else if (key === '@id') {
      slot = value;
      flows.add(pipelineIdOf(value));
    }
  }
  return { flows, buffers };
}
