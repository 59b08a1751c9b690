import type { PieceToCheck } from '../../core/plan/judge.js';

export interface Waiting extends PieceToCheck {
  /** Set once a pod has failed to give this piece a verdict: the most pieces that its next pod may have. */
  readonly companions?: number | undefined;
}

export const largestBatch = 400;

/** A batch has to fit in one Secret, even if it does not compress. Any one piece does. */
const batchBytes = 720 * 1024;

function sizeOf({ piece, files }: PieceToCheck): number {
  const texts = [piece.config, ...piece.secrets].map((text) => Buffer.byteLength(text) + 200);
  return [...texts, ...Object.values(files).map((file) => Buffer.byteLength(file, 'base64'))].reduce(
    (a, b) => a + b,
  );
}

/** Each namespace's first piece, then each one's second, and so on. */
function inTurns(pieces: readonly Waiting[]): Waiting[] {
  const taken = new Map<string, number>();
  return pieces
    .map((piece) => {
      const turn = taken.get(piece.namespace) ?? 0;
      taken.set(piece.namespace, turn + 1);
      return { piece, turn };
    })
    .toSorted((a, b) => a.turn - b.turn)
    .map(({ piece }) => piece);
}

/**
 * The pieces for the next pod. New ones go first, and never together with one that is being tried again, since
 * that may be what brought its last pod down.
 */
export function nextBatch(waiting: readonly Waiting[]): Waiting[] {
  const fresh = waiting.filter(({ companions }) => companions === undefined);
  const batch: Waiting[] = [];
  let room = batchBytes;
  let most = largestBatch;
  for (const piece of inTurns(fresh.length > 0 ? fresh : waiting)) {
    const limit = Math.min(most, piece.companions ?? largestBatch);
    if (batch.length > 0 && (batch.length >= limit || sizeOf(piece) > room)) continue;
    batch.push(piece);
    room -= sizeOf(piece);
    most = limit;
  }
  return batch;
}

const freePods = 3;
const mostPods = 12;
const longestGapMs = 16_000;

/**
 * From the ages of the running pods. Past the first few, each waits twice as long after the one before: hung pods
 * shut nobody out, and a node that is merely slow is not buried under more.
 */
export function mayStartPod(agesMs: readonly number[]): boolean {
  if (agesMs.length < freePods) return true;
  const gapMs = Math.min(1000 * 2 ** (agesMs.length - freePods), longestGapMs);
  return agesMs.length < mostPods && Math.min(...agesMs) >= gapMs;
}
