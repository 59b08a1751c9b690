import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import type { Files, Piece } from '../../../src/formats/pipeline.js';
import { checkingPrefix, verdictPrefix } from '../../../src/formats/verdict.js';
import { fluentdInstall } from '../../support/fluentd-install.js';
import { inRepository } from '../../support/paths.js';
import { waitFor } from '../../support/wait-for.js';
import { filters, setField, sha256 } from '../host/pipelines.js';

const passed = { outcome: 'passed' };
const failed = (message: RegExp) => ({ outcome: 'failed', message: expect.stringMatching(message) });

/** A piece that is exempt from the policy, and runs this as it is loaded. */
function running(code: string, fields: Partial<Piece> = {}): Piece {
  const hex = Buffer.from(code).toString('hex');
  return filters(setField('key', `"#{eval(['${hex}'].pack('H*'))}"`), { trusted: true, ...fields }).piece;
}

/** A checker as a pod runs it: with none of the capabilities that the tests' own user may have. */
function startChecker(limits: Record<string, string> = {}) {
  const { ruby, env } = fluentdInstall();
  const dir = mkdtempSync(join(tmpdir(), 'bulkhead-serving-'));
  const folders = { BULKHEAD_BUFFERS_DIR: join(dir, 'buffers') };
  const command = [
    '--bounding-set=-all',
    '--inh-caps=-all',
    ruby,
    inRepository('runtime/check.rb'),
    '--serve',
  ];
  const child = spawn('setpriv', command, {
    env: { ...env, ...folders, ...limits },
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const ended = once(child, 'close');
  const lines: string[] = [];
  createInterface({ input: child.stdout }).on('line', (line) => lines.push(line));
  onTestFinished(async () => {
    if (child.exitCode === null) child.stdin.end('{"version":1,"wanted":[]}\n');
    await ended;
    rmSync(dir, { recursive: true });
  });
  const after = (prefix: string) =>
    lines.filter((line) => line.startsWith(prefix)).map((line) => JSON.parse(line.slice(prefix.length)));
  const write = (request: object) => child.stdin.write(`${JSON.stringify({ version: 1, ...request })}\n`);
  const verdictsOn = (piece: Piece) => after(verdictPrefix).filter(({ hash }) => hash === piece.hash);
  const send = (piece: Piece, files: Files = {}) => write({ workers: 1, pieces: [piece], files });
  const verdict = (piece: Piece) => waitFor('a verdict', () => verdictsOn(piece)[0]);
  return {
    child,
    ended,
    send,
    verdict,
    verdictsOn,
    mark: (name: string) => join(dir, name),
    check: (piece: Piece) => (send(piece), verdict(piece)),
    async ask(wanted: readonly Piece[]): Promise<string[]> {
      const before = after(checkingPrefix).length;
      write({ wanted: wanted.map(({ hash }) => hash) });
      return waitFor('an answer', () => after(checkingPrefix)[before]);
    },
  };
}

const untilFile = (path: string): string => `sleep 0.02 until File.exist?('${path}')`;

test('it checks piece after piece, passes over half a line, and ends when it is idle', async () => {
  const checker = startChecker({ BULKHEAD_CHECK_IDLE_SECONDS: '5' });
  checker.child.stdin.write('{"version":1,"pie\n\n');
  expect(await checker.check(running('$spoiled = true'))).toMatchObject(passed);
  expect(await checker.check(running("raise 'spoiled' if $spoiled"))).toMatchObject(passed);
  expect(await checker.check(running("raise 'no region'"))).toMatchObject(failed(/no region/));
  expect(await checker.ended).toEqual([0, null]);
});

test('it says what it has in hand, takes no piece twice, and ends one that is no longer wanted', async () => {
  const checker = startChecker();
  const [pids, go] = [checker.mark('pids'), checker.mark('go')];
  const noted = `File.write('${pids}', "#{Process.pid}\\n", mode: 'a')`;
  const [kept, dropped] = [running(untilFile(go)), running(`${noted}; sleep`)];
  for (const piece of [kept, dropped, dropped]) checker.send(piece);
  await waitFor('the fork', () => existsSync(pids) && readFileSync(pids, 'utf8'));
  expect(await checker.ask([kept, dropped])).toEqual([kept.hash, dropped.hash]);
  expect(await checker.ask([kept])).toEqual([kept.hash]);
  await waitFor('its end', () => !existsSync(`/proc/${Number(readFileSync(pids, 'utf8'))}`));
  await checker.check(running(`File.write('${go}', '')`));
  expect(await checker.verdict(kept)).toMatchObject(passed);
  expect(checker.verdictsOn(dropped)).toEqual([]);
});

test('a piece past its memory fails, and those that only fit one at a time pass', async () => {
  const checker = startChecker({ BULKHEAD_CHECK_MEMORY_LIMIT: '400000000' });
  const hog = running("kept = []; loop { kept << 'x' * 1_000_000 }");
  const large = [1, 2, 3].map((index) => running(`$kept = '${index}' * 140_000_000; sleep 1; 0`));
  for (const piece of [hog, ...large]) checker.send(piece);
  expect(await checker.verdict(hog)).toMatchObject(failed(/more than 200 MB of memory/));
  for (const piece of large) expect(await checker.verdict(piece)).toMatchObject(passed);
});

test("a piece finds another's Secrets in no memory, file or pipe", async () => {
  const checker = startChecker();
  const name = `${sha256('key')}-key.pem`;
  const [waits, go] = [checker.mark('waits'), checker.mark('go')];
  const owner = running(`File.write('${waits}', Process.pid); ${untilFile(go)}`, {
    secrets: ['swordfish-value'],
    files: [name],
  });
  // The words are put together byte by byte, so that the search does not find itself.
  const search = `
    word = 'hsifdrows'.bytes.reverse
    has = ->(text) { text.b.bytes.each_cons(word.size).include?(word) }
    found = ObjectSpace.each_object(String).select { _1.bytesize.between?(word.size, 2000) }.count(&has)
    others = [${checker.child.pid}, Process.ppid, File.read('${waits}')]
    opened = others.product(%w[mem environ fd/0 fd/1 fd/7 fd/8 fd/9 fd/10]).count { |pid, file| File.open("/proc/#{pid}/#{file}", File::RDONLY | File::NONBLOCK) rescue false }
    files = Dir['${checker.mark('')}/**/*'].select { File.file?(_1) }.count { has.(File.binread(_1)) }
    raise "found #{[found, opened, files]}"`;
  checker.send(owner, { [name]: btoa('swordfish-file') });
  await waitFor('the owner', () => existsSync(waits) && readFileSync(waits, 'utf8'));
  expect(await checker.check(running(search))).toMatchObject(failed(/found \[0, 0, 0\]/));
  // The same search does find what is the piece's own.
  const own = running(search, { secrets: ['swordfish-own'] });
  expect(await checker.check(own)).toMatchObject(failed(/found \[[1-9]\d*, 0, 0\]/));
});

test("a piece changes no other's verdict, by a forged answer or by a signal", async () => {
  const checker = startChecker();
  const [waits, go] = [checker.mark('waits'), checker.mark('go')];
  const victim = running(`File.write('${waits}', Process.pid); ${untilFile(go)}`);
  checker.send(victim);
  await waitFor('the victim', () => existsSync(waits) && readFileSync(waits, 'utf8'));
  const forged = JSON.stringify({ hash: victim.hash, outcome: 'failed', message: 'forged' });
  const forger = running(`
    40.times { Process.kill(:XCPU, Integer(File.read('${waits}'))) rescue nil; sleep 0.02 }
    File.write('${go}', '')
    [1, 2, *3..30].each { |fd| IO.for_fd(fd, autoclose: false).syswrite(%(${forged}\\n)) rescue nil }
    sleep`);
  expect(await checker.check(forger)).toMatchObject(failed(/forged/));
  expect(await checker.verdict(victim)).toMatchObject(passed);
  expect(checker.verdictsOn(victim)).toHaveLength(1);
});
