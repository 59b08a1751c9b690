import { isReady, type Pod } from '../../api/objects/live-object.js';
import { tokenHeader } from '../../formats/report.js';
import type { KubeClient } from '../../kube/client.js';
import { containerName } from '../../workloads/aggregator/names.js';
import { reportPortName } from '../../workloads/aggregator/ports.js';

export interface Worker {
  readonly namespace: string;
  readonly pod: string;
  readonly ip: string;
  readonly port: number;
  /** Istio stands in front of the pod. */
  readonly meshed: boolean;
}

/** The API server's proxy is for pods whose address is out of reach, as behind a network policy. */
export type WorkerPath = 'direct' | 'proxy';

export interface WorkerRequest {
  readonly resource: 'report' | 'counts' | 'records';
  readonly query: Readonly<Record<string, string>>;
  readonly token: string;
  readonly timeoutMs: number;
  readonly signal?: AbortSignal;
}

const meshAnnotations = ['sidecar.istio.io/status', 'ambient.istio.io/redirection'];

/** From the pod and not from the Logging, whose settings the pod may not have yet. */
export function readyWorkers(pod: Pod): Worker[] {
  const { metadata, spec, status } = pod;
  const ip = status?.podIP;
  if (!ip || !isReady(pod)) return [];
  const ports = spec.containers.find(({ name }) => name === containerName)?.ports ?? [];
  return ports
    .filter(({ name }) => name?.startsWith(reportPortName))
    .map(({ containerPort: port }) => ({
      namespace: metadata.namespace ?? '',
      pod: metadata.name,
      ip,
      port,
      meshed: meshAnnotations.some((key) => metadata.annotations?.[key]),
    }));
}

export async function askWorker<T>(
  client: KubeClient,
  { namespace, pod, ip, port }: Worker,
  path: WorkerPath,
  { resource, query, token, timeoutMs, signal }: WorkerRequest,
): Promise<T> {
  const headers = { [tokenHeader]: token };
  if (path === 'proxy') {
    const address = {
      kind: 'Pod',
      namespace,
      name: `${pod}:${port}`,
      subresource: `proxy/${resource}`,
    } as const;
    return client.get(address, { query, headers, timeoutMs, signal });
  }
  const url = `http://${ip.includes(':') ? `[${ip}]` : ip}:${port}/${resource}?${new URLSearchParams(query).toString()}`;
  const response = await fetch(url, { headers, signal: AbortSignal.timeout(timeoutMs) });
  const body = await response.text();
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return JSON.parse(body);
}
