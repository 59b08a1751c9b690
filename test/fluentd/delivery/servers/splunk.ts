import type { Reply, Request, StandIn } from './stand-in.js';

interface SplunkEvent {
  readonly event?: unknown;
  readonly index?: string;
  readonly time?: string | number;
  readonly fields?: object;
}

const paths = ['/services/collector', '/services/collector/event', '/services/collector/event/1.0'];
const keys = new Set(['event', 'time', 'host', 'source', 'sourcetype', 'index', 'fields']);

function reply(status: number, code: number, text: string): Reply {
  return { status, body: { text, code } };
}

/** A batch is JSON objects one after another, with nothing between them. */
function eventsIn(body: string): SplunkEvent[] {
  const listed = body.replaceAll(/("(?:[^"\\]|\\.)*")|\}\s*\{/g, (_, text?: string) => text ?? '},{');
  return JSON.parse(`[${listed}]`) as SplunkEvent[];
}

/** The HTTP Event Collector's event endpoint, with one token that may write to some indexes. */
export class Splunk implements StandIn {
  readonly #events: SplunkEvent[] = [];

  constructor(
    private readonly token: string,
    private readonly indexes: readonly string[],
  ) {}

  events(index: string): SplunkEvent[] {
    return this.#events.filter((event) => event.index === index);
  }

  answer({ method, path, headers: { authorization }, body }: Request): Reply {
    if (method !== 'POST' || !paths.includes(path)) return reply(404, 404, 'Not found');
    if (authorization === undefined) return reply(401, 2, 'Token is required');
    if (!authorization.startsWith('Splunk ')) return reply(401, 3, 'Invalid authorization');
    if (authorization !== `Splunk ${this.token}`) return reply(403, 4, 'Invalid token');
    const events = eventsIn(body);
    if (events.length === 0) return reply(400, 5, 'No data');
    const [refusal] = events.flatMap((event) => this.#refusalOf(event) ?? []);
    if (refusal) return refusal;
    this.#events.push(...events);
    return reply(200, 0, 'Success');
  }

  #refusalOf(given: SplunkEvent): Reply | undefined {
    const { event, index = 'main', time = 0 } = given;
    if (Object.keys(given).some((key) => !keys.has(key)) || Number.isNaN(Number(time))) {
      return reply(400, 6, 'Invalid data format');
    }
    if (!this.indexes.includes(index)) return reply(400, 7, 'Incorrect index');
    if (event === undefined) return reply(400, 12, 'Event field is required');
    return event === '' ? reply(400, 13, 'Event field cannot be blank') : undefined;
  }
}
