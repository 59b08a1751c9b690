import type { Metadata } from '../../src/api/resources.js';
import type { KubeClient } from '../../src/kube/client.js';

interface OtherOperator {
  readonly product: 'bulkhead' | 'logging-operator';
  /** Its Deployment, as `namespace/name`. */
  readonly name: string;
}

interface Deployment {
  readonly metadata: Metadata;
  readonly spec: {
    readonly replicas?: number;
    readonly template: {
      readonly spec: {
        readonly containers: readonly { image: string; command?: string[]; args?: string[] }[];
      };
    };
  };
}

function productOf({ metadata, spec }: Deployment): OtherOperator['product'] | undefined {
  const { containers } = spec.template.spec;
  const words = containers.flatMap(({ command = [], args = [] }) => [...command, ...args]);
  if (spec.replicas === 0 || words.some((word) => /^--?watch-logging-name(=.|$)/.test(word)))
    return undefined;
  // A mirror keeps the end of an image's name, and a chart's label outlives a renamed image.
  const images = containers.map(({ image }) => image.replace(/@.*/, '').replace(/:[^/]*$/, ''));
  const names = [...images, metadata.labels?.['app.kubernetes.io/name'] ?? ''];
  // Bulkhead may run under the name of the release that it replaced, so the image goes first.
  return names.flatMap(
    (name) => (['bulkhead', 'logging-operator'] as const).find((product) => name.endsWith(product)) ?? [],
  )[0];
}

/** The operators that would take up a new Logging. One that runs outside the cluster cannot be seen. */
export async function otherOperators(client: KubeClient): Promise<OtherOperator[]> {
  return (await client.list<Deployment>('Deployment')).flatMap((deployment) => {
    const product = productOf(deployment);
    const { namespace, name } = deployment.metadata;
    return product ? [{ product, name: `${namespace}/${name}` }] : [];
  });
}
