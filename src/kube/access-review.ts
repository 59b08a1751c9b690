import type { KubeClient } from './client.js';

/** The API server's answer to a SubjectAccessReview with this spec. */
export async function isAllowed(client: KubeClient, spec: object): Promise<boolean> {
  const review = await client.create<{ readonly status?: { readonly allowed?: boolean } }>(
    { kind: 'SubjectAccessReview' },
    { apiVersion: 'authorization.k8s.io/v1', kind: 'SubjectAccessReview', spec },
  );
  return review.status?.allowed === true;
}
