import { pino } from 'pino';
import { describe, expect, onTestFinished, test } from 'vitest';
import { ObjectServer, type StoredObject } from '../../test/support/fake-api-server.js';
import { waitFor } from '../../test/support/wait-for.js';
import { Informer, type Watched } from './informer.js';

const flow = (name: string, namespace = 'full'): StoredObject => ({
  kind: 'Flow',
  metadata: { namespace, name },
});

/** A cache with room for three, of a namespace that has these Flows. */
async function watching(...made: string[]) {
  const server = new ObjectServer();
  const client = await server.start();
  const stop = new AbortController();
  const room = { most: 3 };
  const informer = new Informer<Watched>({
    kind: 'Flow',
    room: { least: 3, of: () => room.most, onOverflow: () => {} },
    keep: (object) => object,
    onChange: () => {},
    onSynced: () => {},
  });
  for (const name of made) server.put(flow(name));
  void informer.run(client, pino({ enabled: false }), stop.signal);
  onTestFinished(() => (stop.abort(), server.close()));
  await waitFor('the first list', () => informer.synced);
  let marks = 0;
  return {
    server,
    informer,
    room,
    lookUp: (name: string) => informer.lookUp(client, 'full', name),
    names: () =>
      informer
        .in('full')
        .map(({ metadata }) => metadata.name)
        .toSorted()
        .join(''),
    untilWhole: () => waitFor('the overflow to end', () => !informer.overflow('full')),
    caughtUp: () => {
      const namespace = `mark-${++marks}`;
      server.put(flow('mark', namespace));
      return waitFor('the watch', () => informer.get(namespace, 'mark'));
    },
  };
}

describe('a namespace with more objects than the cache has room for', () => {
  test('overflows with the first object too many, and not at the limit', async () => {
    const { server, informer, names, caughtUp } = await watching('a', 'b', 'c');
    server.put(flow('c'));
    await caughtUp();
    expect(informer.overflow('full')).toBeUndefined();
    server.put(flow('d'));
    await caughtUp();
    expect([names(), informer.overflow('full')]).toEqual(['abc', expect.anything()]);
  });

  test.each([
    ['a', 'bcd'],
    ['d', 'abc'],
  ])('recovers when %s is deleted', async (name, left) => {
    const { server, names, untilWhole } = await watching('a', 'b', 'c', 'd');
    server.delete(flow(name));
    await untilWhole();
    expect(names()).toBe(left);
  });

  test('recovers when its room grows, also after a list that fails', async () => {
    const { server, room, names, untilWhole } = await watching('a', 'b', 'c', 'd');
    let lists = 0;
    server.beforeAnswer = () => ++lists === 1 && server.dropConnections();
    room.most = 4;
    await untilWhole();
    expect([names(), lists]).toEqual(['abcd', 3]);
  });

  test('keeps what it has through a new list, though others come first there', async () => {
    const { server, informer, names, lookUp } = await watching('a', 'b', 'c', 'd', 'e', 'f');
    await lookUp('f');
    const before = informer.overflow('full');
    server.unseen(() => server.delete(flow('a')));
    await waitFor('the new list', () => informer.overflow('full') !== before);
    expect([names(), informer.overflow('full')]).toEqual(['bcf', expect.anything()]);
  });

  test('does not take an object that is deleted while it is looked up', async () => {
    const { server, names, lookUp, caughtUp } = await watching('a', 'b', 'c', 'd', 'e');
    server.beforeAnswer = ({ pathname }) => pathname.endsWith('/d') && (server.delete(flow('d')), caughtUp());
    await lookUp('d');
    expect(names()).toBe('abc');
  });

  test('takes the newer version of an object that changes while it is looked up', async () => {
    const { server, informer, lookUp, caughtUp } = await watching('a', 'b', 'c', 'd');
    server.beforeAnswer = ({ pathname }) =>
      pathname.endsWith('/d') && (server.put({ ...flow('d'), spec: 'edited' }), caughtUp());
    await lookUp('d');
    expect(informer.get('full', 'd')).toMatchObject({ spec: 'edited' });
  });

  test('does not take an object that is deleted while the namespace is listed', async () => {
    const { server, room, names, caughtUp, untilWhole } = await watching('a', 'b', 'c', 'd', 'e');
    let lists = 0;
    // The first one only counts.
    server.beforeAnswer = () => ++lists === 2 && (server.delete(flow('d')), caughtUp());
    room.most = 5;
    await untilWhole();
    expect(names()).toBe('abce');
  });
});
