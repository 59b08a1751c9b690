import type { LoadOptions } from 'js-yaml';
import { isRecord } from '../../base/is-record.js';
import { mostNodes } from './limits.js';

export class TooManyNodes extends Error {
  /** `isFatal` says that no more of the input is to be read. */
  constructor(
    message: string,
    readonly isFatal: boolean,
  ) {
    super(message);
  }
}

/** Counts the keys and values of all the input while it is parsed, since parsing alone can take all the memory. */
export class NodeCount {
  /** Of Flows and Outputs. Objects that were too large to finish count under `undefined`. */
  readonly #byNamespace = new Map<unknown, number>();

  /** For one document, which can be a `List` of any number of objects. */
  listener(): NonNullable<LoadOptions['listener']> {
    let nodes = 0;
    return (event, { result }) => {
      if (event === 'open' && ++nodes > mostNodes.object) {
        const isFatal = this.#add(undefined, nodes) > mostNodes.namespace;
        throw new TooManyNodes(
          `An object here is past the limit of ${mostNodes.object} keys and values. Make it smaller.`,
          isFatal,
        );
      }
      if (
        event === 'open' ||
        !isRecord(result) ||
        !isRecord(result['metadata']) ||
        !('spec' in result || 'kind' in result)
      )
        return;
      const { kind = 'Flow', metadata } = result;
      const isTenants = (kind === 'Flow' || kind === 'Output') && isRecord(metadata);
      if (isTenants && this.#add(metadata['namespace'] ?? '', nodes) > mostNodes.namespace) {
        const message = `The Flows and Outputs of one namespace are past the limit of ${mostNodes.namespace} keys and values. Make them fewer or smaller.`;
        throw new TooManyNodes(message, true);
      }
      nodes = 0;
    };
  }

  #add(namespace: unknown, nodes: number): number {
    const total = (this.#byNamespace.get(namespace) ?? 0) + nodes;
    this.#byNamespace.set(namespace, total);
    return total;
  }
}
