/** OpenShift admits a pod only under a SecurityContextConstraints that its account may use. */
import type {
  V1Container,
  V1PodSecurityContext,
  V1PodSpec,
  V1SecurityContext,
} from '@kubernetes/client-node';
import type { KubeObject } from '../../api/objects/kube-object.js';

const plainVolumes = new Set(
  'name configMap csi downwardAPI emptyDir ephemeral persistentVolumeClaim projected secret'.split(' '),
);

export function podSpecOf({ spec }: KubeObject): Readonly<V1PodSpec> | undefined {
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- it is a workload of our own making
  return (spec as { readonly template?: { readonly spec: V1PodSpec } } | undefined)?.template?.spec;
}

function isPlain(context: Readonly<V1SecurityContext & V1PodSecurityContext>): boolean {
  const { runAsUser, runAsNonRoot, seccompProfile, capabilities } = context;
  return (
    runAsUser !== 0 &&
    runAsNonRoot !== false &&
    !(context.privileged || context.allowPrivilegeEscalation || context.seLinuxOptions) &&
    (seccompProfile?.type ?? 'RuntimeDefault') === 'RuntimeDefault' &&
    (capabilities?.add ?? []).every((name) => name === 'NET_BIND_SERVICE')
  );
}

/** Of OpenShift's own, only these two allow both a seccomp profile and a user of our choosing. */
export function sccFor(pod: Readonly<V1PodSpec>): 'nonroot-v2' | 'privileged' {
  const { initContainers = [], containers, volumes = [], securityContext: shared } = pod;
  const fits = ({ securityContext, ports = [] }: Readonly<V1Container>): boolean =>
    isPlain(Object.assign({}, shared, securityContext)) && !ports.some(({ hostPort }) => hostPort);
  const plain =
    isPlain({ seccompProfile: shared?.seccompProfile }) &&
    [...initContainers, ...containers].every(fits) &&
    volumes.flatMap((volume) => Object.keys(volume)).every((key) => plainVolumes.has(key));
  return plain ? 'nonroot-v2' : 'privileged';
}
