/** The API server's AdmissionReview: what is read from its request, and the one kind of answer there is. */
import type { Resource } from '../../api/resources.js';
import { isKind } from '../../api/specs.js';
import { isRecord } from '../../base/is-record.js';
import { type Findings, formatFinding } from '../../base/problems/problem.js';

export interface AdmissionRequest {
  readonly uid: string;
  /** Absent when the request has nothing to judge: a deletion, or a kind that is not ours. */
  readonly subject: Resource | undefined;
  /** The stored version, on an update. */
  readonly before: Resource | undefined;
  /** Who asks, in the fields of a SubjectAccessReview. */
  readonly author: Readonly<Record<'user' | 'uid' | 'groups' | 'extra', unknown>>;
}

interface AdmissionResponse {
  readonly apiVersion: 'admission.k8s.io/v1';
  readonly kind: 'AdmissionReview';
  readonly response: { readonly uid: string; readonly allowed: true; readonly warnings: readonly string[] };
}

/** Past 4,096 characters in all, the API server cuts each warning to 256 and drops the rest unannounced. */
const roomForWarnings = 3600;

function isResource(object: unknown): object is Resource {
  if (!isRecord(object) || !isRecord(object['metadata'])) return false;
  const { kind, metadata } = object;
  const isOurs = typeof kind === 'string' && isKind(kind);
  return isOurs && typeof metadata['name'] === 'string' && typeof (metadata['namespace'] ?? '') === 'string';
}

export function readRequest(body: unknown): AdmissionRequest | undefined {
  const request = isRecord(body) ? body['request'] : undefined;
  if (!isRecord(request) || typeof request['uid'] !== 'string') return undefined;
  const { uid, object, oldObject, userInfo } = request;
  const user = isRecord(userInfo) ? userInfo : {};
  return {
    uid,
    subject: isResource(object) && !object.metadata.deletionTimestamp ? object : undefined,
    before: isResource(oldObject) ? oldObject : undefined,
    author: { user: user['username'], uid: user['uid'], groups: user['groups'], extra: user['extra'] },
  };
}

export function allow(uid: string, warnings: readonly string[]): AdmissionResponse {
  return {
    apiVersion: 'admission.k8s.io/v1',
    kind: 'AdmissionReview',
    response: { uid, allowed: true, warnings },
  };
}

/** kubectl prints a warning apart from its resource, and equal ones only once. */
function named({ kind, metadata }: Resource): string {
  return `${kind} ${metadata.namespace ? `${metadata.namespace}/` : ''}${metadata.name}`;
}

export function warningsOf(subject: Resource, { problems, warnings }: Findings): string[] {
  const lines = [
    ...problems.map((problem) => `${named(subject)} has a problem: ${formatFinding(problem)}`),
    ...warnings.map((warning) => `${named(subject)}: ${formatFinding(warning)}`),
  ];
  let room = roomForWarnings;
  const fitting = lines.filter((line) => (room -= line.length) >= 0);
  const rest = lines.length - fitting.length;
  return rest > 0
    ? [...fitting, `${named(subject)}: And ${rest} more, which its status will list.`]
    : fitting;
}

export function notChecked(subject: Resource, because: string): string {
  return `${named(subject)} was not checked, because ${because}. Its status will show any problem.`;
}
