import type { Reply, Request, StandIn } from './stand-in.js';

/** How a product's API answers. Records are known by the marks in them. */
export interface Api {
  /** The answer to a request that brings no records. */
  readonly other?: (request: Request) => Reply;
  readonly accepted?: (marks: readonly string[], request: Request) => Reply;
  /** Answers a request with some records that are bad, and returns those that it stores all the same. */
  readonly partly?: (marks: readonly string[], request: Request) => readonly [Reply, readonly string[]];
  /** It stores a record once, however often it gets it. */
  readonly deduplicates?: boolean;
  readonly decode?: (body: string, bytes: Buffer) => string;
}

/** A record that is never accepted, and one that is accepted at its second try. */
export const isPoison = (mark: string): boolean => mark.includes('poison');
export const isUnlucky = (mark: string): boolean => mark.includes('unlucky');

export function marksIn(text: string): string[] {
  return text.match(/mark-[a-z]+-\d+/g) ?? [];
}

/** A destination that fails on demand. */
export class Moody implements StandIn {
  readonly stored: string[] = [];
  /** When each request with records came, in milliseconds. */
  readonly times: number[] = [];
  /** The answers to the next requests. */
  faults: Reply[] = [];
  /** More in one request get a 413. */
  mostRecords = Infinity;

  constructor(private readonly api: Api) {}

  answer(request: Request): Reply {
    const { other, accepted, partly, deduplicates, decode = (body) => body } = this.api;
    const marks = marksIn(decode(request.body, request.bytes));
    if (marks.length === 0) return other?.(request) ?? { status: 200, body: {} };
    this.times.push(performance.now());
    const fault = this.faults.shift() ?? (marks.length > this.mostRecords && { status: 413 });
    if (fault) return fault;

    const refusal = [{ status: 400, body: 'a record is malformed' }, []] as const;
    const [reply, kept] = marks.some((mark) => isPoison(mark) || (isUnlucky(mark) && partly))
      ? (partly?.(marks, request) ?? refusal)
      : [accepted?.(marks, request) ?? { status: 200, body: {} }, marks];
    this.stored.push(...kept.filter((mark) => !(deduplicates && this.stored.includes(mark))));
    return reply;
  }
}
