/** The operator's Service for tenants, as the command line reaches it. */
import { messageOf } from '../base/message-of.js';
import { quoted } from '../base/problems/problem.js';
import { signpostPrefix, tenantPortName, type UsableClusterOutput } from '../formats/inspection.js';
import { tokenHeader } from '../formats/report.js';
import { ApiError, type KubeClient } from '../kube/client.js';
import { kinds } from '../kube/kinds.js';
import { CommandError, UsageError } from './arguments.js';

export const operatorFlags = { operator: { type: 'string' } } as const;

interface RulesReview {
  readonly status?: {
    readonly nonResourceRules?: readonly { readonly nonResourceURLs?: readonly string[] }[];
  };
}

interface TenantRequest {
  readonly token?: string;
  readonly query?: Readonly<Record<string, string>>;
  readonly timeoutMs?: number;
}

const serviceForm = /^[a-z\d-]+\/[a-z\d-]+$/;
const urlForm = /^https?:\/\//;

/** A tenant may list no Service, but anyone may ask what they may do, and the chart names the Service there. */
async function signposts(client: KubeClient, namespace: string): Promise<string[]> {
  const kind = 'SelfSubjectRulesReview';
  const review = { apiVersion: kinds[kind].apiVersion, kind, spec: { namespace } };
  const { status } = await client.create<RulesReview>({ kind }, review);
  const paths = (status?.nonResourceRules ?? []).flatMap(({ nonResourceURLs }) => nonResourceURLs ?? []);
  const services = paths.flatMap((path) =>
    path.startsWith(signpostPrefix) ? path.slice(signpostPrefix.length) : [],
  );
  return [...new Set(services)].filter((service) => serviceForm.test(service)).toSorted();
}

export class TenantApi {
  readonly #client: KubeClient;
  /** Each is `namespace/name` or a URL. The one that has last answered is first. */
  #addresses: readonly string[];

  private constructor(
    client: KubeClient,
    readonly namespace: string,
    addresses: readonly string[],
  ) {
    this.#client = client;
    this.#addresses = addresses;
  }

  /** `given` is the flag `--operator`. */
  static async find(client: KubeClient, namespace: string, given: string | undefined): Promise<TenantApi> {
    if (given !== undefined && !serviceForm.test(given) && !(urlForm.test(given) && URL.canParse(given)))
      throw new UsageError(`--operator must be NAMESPACE/SERVICE or a URL, not ${quoted(given)}.`);
    const addresses = given === undefined ? await signposts(client, namespace) : [given];
    if (addresses.length > 0) return new TenantApi(client, namespace, addresses);
    throw new CommandError(
      "The operator's Service for tenants cannot be found. An administrator can turn it on with the chart's tenantApi.enabled, or you can name it with --operator.",
    );
  }

  /** `path` starts within the namespace. A refusal of the operator's own is an `ApiError`. */
  async get<T>(path: string, request: TenantRequest = {}): Promise<T> {
    let failure = '';
    for (const address of this.#addresses) {
      try {
        const answer = await this.#ask<T>(
          address,
          `v1/namespaces/${encodeURIComponent(this.namespace)}/${path}`,
          request,
        );
        this.#addresses = [...new Set([address, ...this.#addresses])];
        return answer;
      } catch (error) {
        if (error instanceof ApiError && [401, 409, 429].includes(error.status)) throw error;
        failure = `The operator does not answer at ${address}: ${messageOf(error)}`;
      }
    }
    throw new CommandError(failure);
  }

  async #ask<T>(
    address: string,
    path: string,
    { token = '', query, timeoutMs = 20_000 }: TenantRequest,
  ): Promise<T> {
    const headers = { [tokenHeader]: token };
    if (!urlForm.test(address)) {
      const [namespace, service] = address.split('/');
      const name = `${service}:${tenantPortName}`;
      return this.#client.get(
        { kind: 'Service', namespace, name, subresource: `proxy/${path}` },
        { headers, query, timeoutMs },
      );
    }
    const url = new URL(`${path}?${new URLSearchParams(query).toString()}`, address);
    const response = await fetch(url, { headers, signal: AbortSignal.timeout(timeoutMs) });
    const body = JSON.parse(await response.text());
    if (!response.ok) throw new ApiError(response.status, String(body.message));
    return body;
  }
}

/** Nothing where the operator cannot be asked: this only adds to a command's answer. */
export async function askForClusterOutputs(
  client: KubeClient,
  namespace: string,
  given: string | undefined,
): Promise<readonly UsableClusterOutput[] | undefined> {
  try {
    const api = await TenantApi.find(client, namespace, given);
    return (await api.get<{ items: UsableClusterOutput[] }>('clusteroutputs', { timeoutMs: 3000 })).items;
  } catch (error) {
    if (error instanceof UsageError) throw error;
    return undefined;
  }
}

export function clusterOutputLines(namespace: string, usable: readonly UsableClusterOutput[] = []): string[] {
  const described = usable.map(({ name, plugin, state, loggingRef }) => {
    const facts = [plugin, state !== 'Unknown' && state, loggingRef && `with loggingRef ${loggingRef}`];
    return `  ${name} (${facts.filter(Boolean).join(', ')})`;
  });
  return usable.length > 0 ? [`ClusterOutputs that Flows of ${namespace} may use:`, ...described] : [];
}
