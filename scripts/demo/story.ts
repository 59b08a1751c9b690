/** Each line that the story prints as a fact is something that it has just observed. */
import { isDeepStrictEqual } from 'node:util';
import type { ResourceStatus } from '../../src/api/resources.js';
import { messageOf } from '../../src/base/message-of.js';
import { conditionOf } from '../../test/support/cluster/resource.js';
import { httpOutput, refusedByFluentd, stamp } from '../../test/support/cluster/specs.js';
import { intact } from '../../test/support/cluster/tenant.js';
import { LogSource } from '../../test/support/log-source.js';
import { until } from './until.js';
import { resourceNames, teamNames, type Venue } from './venue.js';

export type Print = (line: string) => void;

export interface Telling {
  readonly print: Print;
  readonly signal: AbortSignal;
  /** The story waits for this while two teams are broken. */
  readonly whileBroken?: () => Promise<void> | undefined;
}

async function seconds(action: () => Promise<unknown>): Promise<string> {
  const started = performance.now();
  await action();
  return `${((performance.now() - started) / 1000).toFixed(1)} s`;
}

/** kube-logging's CRDs prune conditions. Without them, `active` is all that a status says. */
function isLive(status: ResourceStatus): boolean {
  return status.active === true && !status.problems && conditionOf(status, 'Ready')?.status !== 'False';
}

class Story {
  held = true;
  readonly sources: LogSource[] = [];

  constructor(
    readonly venue: Venue,
    readonly telling: Telling,
  ) {}

  observe(holds: boolean, fact: string): void {
    this.telling.print(`  ${holds ? '✓' : '✗'} ${fact}`);
    this.held &&= holds;
  }

  async tell(): Promise<void> {
    const { venue } = this;
    const [a, b, c] = venue.teams;
    const scene = (title: string): void => this.telling.print(`\n${title}`);

    scene('1. Three teams share one Fluentd. team-b and team-c have a Flow and an Output each.');
    await Promise.all([b, c].map((team) => this.#applyOutput(team).then(() => this.#applyFlow(team, 'v1'))));
    await Promise.all([b, c].map((team) => this.#untilStatus(team, 'go live', isLive)));
    await Promise.all([b, c].map((team) => this.#probe(team)));
    const [fromB, fromC] = [this.#log(b), this.#log(c)];
    const fluentd = await venue.incarnation();
    this.observe(true, 'Their records reach their destinations. From here on, each is numbered.');

    scene('2. team-a applies a Flow, and forgets its Output.');
    await this.#applyFlow(a, 'v1');
    await this.#showProblem(a, /"sink" does not exist/, 'MissingOutput', 'Holding');
    await this.#until('Fluentd to hold the records of team-a', async () =>
      new RegExp(`flow is holding.*flow:${a}:`).test(await venue.fluentdLog()),
    );
    const fromA = this.#log(a);

    scene('3. team-b adds a regular expression that only Fluentd can refuse.');
    await this.#applyFlow(b, 'v2', refusedByFluentd);
    await this.#showProblem(b, /look-behind/, 'CheckFailed', 'LastKnownGood');
    const version = await this.#probe(b);
    this.observe(version === 'v1', `A new record of team-b arrives, by version ${version} of its Flow.`);

    scene('4. With both still broken, team-c edits its Flow.');
    const took = await seconds(() => this.#applyFlow(c, 'v2').then(() => this.#untilVersion(c, 'v2')));
    await this.#untilStatus(c, 'go live', isLive);
    this.observe(true, `The first record by the new version arrives after ${took}, config check included.`);
    await this.#showMetrics([1, 1, 0]);
    await this.telling.whileBroken?.();

    scene('5. team-a creates its Output, and team-b mends its expression.');
    const waiting = (await venue.received(a)).length === 0 && fromA.acknowledged > 0;
    this.observe(
      waiting,
      `Fluentd has taken ${fromA.acknowledged} records of team-a, and holds them on disk.`,
    );
    const mended = { grep: { regexp: [{ key: 'message', pattern: '/line \\d/' }] } };
    const fixes = await seconds(async () => {
      await Promise.all([this.#applyOutput(a), this.#applyFlow(b, 'v3', mended)]);
      await Promise.all([this.#untilVersion(a, 'v1'), this.#untilVersion(b, 'v3')]);
      await Promise.all([a, b].map((team) => this.#untilStatus(team, 'go live', isLive)));
    });
    this.observe(true, `Both fixes are live after ${fixes}.`);
    await this.#showMetrics([0, 0, 0]);

    scene('6. Every record is counted.');
    await Promise.all(this.sources.map((source) => source.stop()));
    await this.#showTally(a, fromA);
    await this.#showTally(b, fromB);
    await this.#showTally(c, fromC);

    scene('7. team-c parses its JSON lines, with a time_format that does not fit.');
    await this.#findRejections(c);
    this.observe(
      (await venue.incarnation()) === fluentd,
      'Fluentd ran through all of this without a restart.',
    );
  }

  async #findRejections(team: string): Promise<void> {
    const { venue } = this;
    const applyParser = async (format: string): Promise<void> => {
      const parse = { type: 'json', time_key: 'at', time_format: format };
      await this.#applyFlow(team, 'v3', { parser: { reserve_data: true, parse } });
    };
    await applyParser('%d/%m/%Y');
    await this.#untilStatus(team, 'go live', isLive);
    const dated = {
      send: (tag: string, all: readonly object[]) =>
        venue.send(
          tag,
          all.map((record) => ({ ...record, message: '{"at":"2031-02-03"}' })),
        ),
    };
    const source = new LogSource(dated, { namespace: team }).start(100);
    this.sources.push(source);
    const status = await this.#untilStatus(team, 'name its problem', ({ problems }) => problems);
    this.observe(
      /invalid time format/.test(String(status.problems)),
      'No record arrives, and its Flow says why:',
    );
    for (const problem of status.problems ?? []) this.telling.print(`      ${problem}`);
    await this.#showCommand(
      team,
      ['tail', 'app', '--rejected', '--count', '1'],
      /rejected by parser: .*2031-02-03/,
    );
    await source.stop();
    await this.#showCommand(
      team,
      ['status', 'app'],
      new RegExp(`: ${source.acknowledged} rejected records`),
      /^(WHERE|Namespace|Flow app|Output|On disk)/,
    );

    await applyParser('%Y-%m-%d');
    const tally = async (): Promise<ReturnType<LogSource['tally']>> =>
      source.tally(await venue.received(team));
    await this.#until('the rejected records', async () => (await tally()).lost === 0);
    await this.#untilStatus(team, 'go live', isLive);
    this.observe(
      isDeepStrictEqual(await tally(), intact),
      `It mends the format, and gets all ${source.acknowledged} rejected records back.`,
    );
  }

  async #showCommand(team: string, args: readonly string[], expected: RegExp, shown = /./): Promise<void> {
    const { venue } = this;
    if (!venue.command) return;
    const out = await this.#until(`${args[0]} to show ${expected}`, async () => {
      const printed = await venue.command?.(team, args);
      return expected.test(printed ?? '') && printed;
    });
    this.observe(true, `kubectl bulkhead ${args.join(' ')}`);
    for (const line of out.split('\n').filter((each) => shown.test(each)))
      this.telling.print(`      ${line.replace(/,"source":.*/, ',…}')}`);
  }

  #until<T>(what: string, probe: () => Promise<T | false | undefined>): Promise<T> {
    return until(what, probe, this.telling.signal);
  }

  #nameOf(team: string): string {
    return teamNames[this.venue.teams.indexOf(team)] ?? team;
  }

  #applyOutput(team: string): Promise<void> {
    return this.venue.apply('Output', team, httpOutput(this.venue.destination(team)));
  }

  #applyFlow(team: string, version: string, ...filters: object[]): Promise<void> {
    const spec = { filters: [stamp(version), ...filters], localOutputRefs: [resourceNames.Output] };
    return this.venue.apply('Flow', team, spec);
  }

  #log(namespace: string): LogSource {
    const source = new LogSource(this.venue, { namespace }).start();
    this.sources.push(source);
    return source;
  }

  /** Sends uncounted records until one arrives, and returns the version of the Flow that it went through. */
  async #probe(namespace: string): Promise<string> {
    const source = new LogSource(this.venue, { namespace });
    const record = await this.#until(`a record of ${namespace}`, async () => {
      await source.send();
      return (await this.venue.received(namespace)).find((each) => each['source'] === source.id);
    });
    return String(record['version']);
  }

  #untilVersion(team: string, version: string): Promise<boolean> {
    return this.#until(`version ${version} of ${team}`, async () =>
      (await this.venue.received(team)).some((record) => record['version'] === version),
    );
  }

  #untilStatus(
    team: string,
    what: string,
    test: (status: ResourceStatus) => unknown,
  ): Promise<ResourceStatus> {
    return this.#until(`the Flow of ${team} to ${what}`, async () => {
      const status = await this.venue.status(team);
      if (status && test(status)) return status;
      throw new Error(`its status is ${JSON.stringify(status)}`);
    });
  }

  async #showProblem(team: string, pattern: RegExp, reason: string, serving: string): Promise<void> {
    const hasProblem = ({ problems }: ResourceStatus): unknown =>
      problems?.some((each) => pattern.test(each));
    const took = await seconds(() => this.#untilStatus(team, 'name its problem', hasProblem));
    const status = await this.#untilStatus(
      team,
      `be ${serving}`,
      (each) => !each.conditions || conditionOf(each, 'Serving')?.reason === serving,
    );
    this.observe(
      status.active === false,
      `After ${took}, the Flow of ${this.#nameOf(team)} says what is wrong:`,
    );
    for (const problem of status.problems ?? []) this.telling.print(`      ${problem}`);

    const facts = status.conditions ? [`is Serving: ${serving}`] : [];
    if (this.venue.events) {
      await this.#until(`a ${reason} event`, async () => (await this.venue.events?.(team))?.includes(reason));
      facts.push(`has a ${reason} event`);
    }
    if (facts.length > 0) this.observe(true, `It ${facts.join(', and ')}.`);
  }

  async #showMetrics(expected: readonly number[]): Promise<void> {
    const metrics = await this.venue.metrics?.();
    if (!metrics) return;
    const values = this.venue.teams.map(
      (namespace) =>
        metrics.series('logging_resource_state', { kind: 'Flow', status: 'inactive', namespace })[0]?.value,
    );
    const figures = teamNames.map((name, index) => `${values[index]} for ${name}`).join(', ');
    this.observe(
      isDeepStrictEqual(values, expected),
      `logging_resource_state{status="inactive"} is ${figures}.`,
    );
  }

  async #showTally(team: string, source: LogSource): Promise<void> {
    const tally = async (): Promise<ReturnType<LogSource['tally']>> =>
      source.tally(await this.venue.received(team));
    // What is still missing when the time is up is reported below.
    await this.#until('every record', async () => (await tally()).lost === 0).catch(() => undefined);
    this.telling.signal.throwIfAborted();
    const counts = await tally();
    this.observe(
      source.acknowledged > 0 && isDeepStrictEqual(counts, intact),
      `${this.#nameOf(team)} sent ${source.acknowledged} records: ${counts.lost} missing, ${counts.duplicated} doubled, ${counts.foreign} from another team.`,
    );
  }
}

/** Returns whether every promise held. */
export async function tell(venue: Venue, telling: Telling): Promise<boolean> {
  const story = new Story(venue, telling);
  try {
    await story.tell();
  } catch (error) {
    telling.signal.throwIfAborted();
    story.observe(false, messageOf(error));
  } finally {
    for (const source of story.sources) void source.stop();
  }
  telling.print(story.held ? '\nEvery promise held.' : '\nA promise was broken.');
  return story.held;
}
