import { connect, type Socket } from 'node:net';
import { pipeline } from 'node:stream';
import { beforeAll, describe, expect, test } from 'vitest';
import { freePort } from '../../support/free-port.js';
import type { LogRecord, LogSource } from '../../support/log-source.js';
import { intact } from '../host/aggregator.js';
import { http, shared } from '../host/pipelines.js';
import { buffer, deliveryForFile, lacksGems, valueFrom } from './delivery.js';
import { Door } from './servers/door.js';
import { KafkaBroker, kafkaErrors } from './servers/kafka.js';
import { type RabbitMQ, startRabbitMQ } from './servers/packaged.js';

const delivery = await deliveryForFile();
const { host, servers } = delivery;
const format = { type: 'json' };
const padded = (bytes: number): LogRecord => ({ padding: 'x'.repeat(bytes) });

type Read = () => LogRecord[] | Promise<LogRecord[]>;

async function expectEachOnce(source: LogSource, read: Read, missing = 0): Promise<void> {
  const records = await delivery.arrived(source.acknowledged - missing, read);
  expect(source.tally(records)).toEqual({ ...intact, lost: missing });
}

/** Sends a chunk that is larger than a broker takes at once, with one record that it never takes. */
async function expectOnlyTheLargeOneRejected(source: LogSource, read: Read): Promise<void> {
  const others = Array.from({ length: 15 }, () => padded(100_000));
  await source.sendEach([...others, padded(1_200_000), ...others]);
  await expectEachOnce(source, read, 1);
  const rejected = await delivery.arrived(1, () =>
    host.records('errors').filter((record) => record['source'] === source.id),
  );
  expect(rejected.map(({ seq }) => seq)).toEqual([source.acknowledged - others.length]);
}

describe.skipIf(lacksGems).concurrent('a broker gets each record once', { timeout: 240_000 }, () => {
  let rabbit: RabbitMQ;
  beforeAll(async () => {
    await host.deploy(shared('main-fluentd-error', { sink: http(host.url('errors')) }, { role: 'errors' }));
    rabbit = await startRabbitMQ(servers);
  });

  test.for([
    ['kafka', false],
    ['rdkafka', true],
  ] as const)('%s', async ([name, rdkafka], { onTestFinished }) => {
    const broker = new KafkaBroker(await freePort());
    const door = new Door(broker.port, (socket) => broker.serve(socket));
    onTestFinished(() => door.shut());
    const read = (): LogRecord[] => broker.values.map((value) => JSON.parse(value) as LogRecord);
    const kafka = { brokers: `127.0.0.1:${broker.port}`, default_topic: 'logs', use_rdkafka: rdkafka };
    const source = await delivery.apply(name, { output: { kafka: { ...kafka, format, buffer } } });
    await source.send(4);
    await delivery.failsWith(name, /refused|timed out|Could not connect/);
    await door.open();
    await expectEachOnce(source, read);

    broker.errorFor = (partition) => (partition === 1 ? kafkaErrors.notEnoughReplicas : 0);
    // A slow turn splits these into chunks, and a chunk that fails holds back those after it.
    await source.sendEach([0, 0, 1, 1].map((partition) => ({ partition })));
    await delivery.failsWith(name, /logs\/1|replicas/);
    await expectEachOnce(source, read, 2);
    broker.errorFor = () => kafkaErrors.notAuthorized;
    await delivery.failsWith(name, /authorization/i);
    broker.errorFor = () => 0;
    await expectEachOnce(source, read);

    await expectOnlyTheLargeOneRejected(source, read);
  });

  test('rabbitmq', async ({ onTestFinished }) => {
    const relay = (socket: Socket) => pipeline(socket, connect(rabbit.port, '127.0.0.1'), socket, () => null);
    const door = new Door(await freePort(), relay);
    onTestFinished(() => door.shut());
    await door.open();
    const taken: LogRecord[] = [];
    const read = async (): Promise<LogRecord[]> => (taken.push(...(await rabbit.take('logs'))), taken);
    const login = { host: '127.0.0.1', port: door.port, user: { value: 'guest' }, pass: valueFrom('pass') };
    const output = { rabbitmq: { ...login, exchange: 'logs', exchange_type: 'fanout', format, buffer } };
    const source = await delivery.apply('rabbit', { output, secret: { pass: 'expired-password' } });
    await source.send(4);
    await delivery.failsWith('rabbit', /Authentication/);
    await delivery.apply('rabbit', { output, secret: { pass: 'guest' } });
    await delivery.failsWith('rabbit', /no queue is bound/);
    await expectEachOnce(source, read);

    // A message whose confirmation is cut off would rightly come twice.
    await host.until(
      'the flush to end',
      () => !host.filesOnDisk().some((name) => name.includes('rabbit') || name.includes('parked')),
    );
    door.shut();
    await source.send(4);
    await delivery.failsWith('rabbit', /connection/);
    await door.open();
    await expectEachOnce(source, read);

    await expectOnlyTheLargeOneRejected(source, read);
  });
});
