import { expect, test } from 'vitest';
import { echoOf, leaksIn, rawCharactersIn, terminalTricks } from '../../support/echo.js';
import { intact } from './aggregator.js';
import { aggregatorForFile } from './fixtures.js';
import { filters, flow, http, quickBuffer, ruby, setField, sha256 } from './pipelines.js';

const host = await aggregatorForFile();

test.for(['bob', 'anna', 'carla'])(
  'a 401 that repeats the credentials of %s shows none in the report or the log',
  async (user) => {
    const password = `${sha256(user).slice(0, 14)}/ä "?>~ ${sha256(user).slice(-9)}`;
    const auth = `<auth>; method basic; username ${user}; password ${password}; </auth>`;
    host.sink.answer(`/${user}`, 401);
    host.sink.say(`/${user}`, ({ authorization = '' }) => echoOf(authorization));
    await host.deploy(flow(user, { sink: http(host.url(user), quickBuffer, auth, { secrets: [password] }) }));
    const [source, neighbour] = [host.source(user), await host.tenant(`beside-${user}`)];
    await Promise.all([source.send(3), neighbour.send(3)]);
    await host.slotFailing(user, /401.*Basic \[secret\].*end of answer/);
    await host.until('the log line', () => new RegExp(`flow:${user}:.*Basic \\[secret\\]`).test(host.log));

    const shown = (await host.slotIn('failing', user))?.message + host.log;
    expect([...leaksIn(shown, user, password), ...rawCharactersIn(shown)]).toEqual([]);
    expect(await host.delivered(neighbour, `beside-${user}`)).toEqual(intact);
    host.sink.answer(`/${user}`, 200);
    expect(await host.delivered(source, user)).toEqual(intact);
  },
);

test('a mounted file is cut out of a large answer, which is shortened', async () => {
  const token = sha256('token');
  host.files = { token: btoa(`${token}\n`) };
  host.sink.answer('/mounted', 401);
  host.sink.say('/mounted', () => `unknown token ${token} ${'and so on '.repeat(30_000)}`);
  await host.deploy(
    flow('mounted', { sink: http(host.url('mounted'), quickBuffer, '', { files: ['token'] }) }),
  );
  const source = host.source('mounted');
  await source.send();
  await host.slotFailing('mounted', /unknown token \[secret\] and so on/);
  host.sink.answer('/mounted', 200);
  await host.delivered(source, 'mounted');
  expect(host.log).not.toContain(token);
  expect(Math.max(...host.log.split('\n').map((line) => line.length))).toBeLessThan(9000);
});

test.for(['json', 'hash', 'single_value'])(
  'the stdout filter prints a record as %s on one printable line, and passes it on unchanged',
  async (format) => {
    const name = `printed-${format}`;
    const message = `${name} ${terminalTricks}\nforged line`;
    const print = `<filter **>; @type stdout; output_type ${format}; </filter>`;
    const value = sha256(format);
    await host.tenant(name, {
      filters: filters(`${setField('token', value)}; ${print}`, { secrets: [value] }),
    });
    await host.client.send('tag', [{ message, kubernetes: { namespace_name: name } }]);
    await host.until('the line', () => new RegExp(`${name} .*u202e.*forged line`, 'i').test(host.log));
    await host.until('the record', () => host.records(name).length > 0);
    expect(host.records(name)).toMatchObject([{ message, token: value }]);
    expect(rawCharactersIn(host.log)).toEqual([]);
    expect(host.log).not.toContain(value);
  },
);

test('what a plugin prints past the log is cleaned too', async () => {
  const { piece } = ruby('[$stdout, $stderr].each { |io| io.puts "past the log: hunter2\\e[2J" }.size');
  const source = await host.tenant('direct', {
    filters: { piece: { ...piece, secrets: ['hunter2'] }, labels: {} },
  });
  await source.send();
  await host.until('both lines', () => host.log.split('past the log: [secret]\\u001b[2J\n').length === 3);
});
