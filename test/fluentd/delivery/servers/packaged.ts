import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { mustRun } from '../../../support/command.js';
import { fluentdInstall, serverProgram } from '../../../support/fluentd-install.js';
import { freePort } from '../../../support/free-port.js';
import type { LogRecord } from '../../../support/log-source.js';
import type { Certificates } from './certificates.js';
import { jsonLines, type Servers } from './servers.js';

export interface Redis {
  readonly port: number;
  readonly command: <T>(database: number, ...words: string[]) => Promise<T>;
}

export async function startRedis(servers: Servers, password: string): Promise<Redis> {
  const port = await freePort();
  const settings = ['--bind', '127.0.0.1', '--port', `${port}`, '--save', '', '--requirepass', password];
  await servers.run(serverProgram('redis', 'redis-server'), settings, (output) =>
    output.includes('Ready to accept'),
  );
  const { path, env } = serverProgram('redis', 'redis-cli');
  return {
    port,
    command: async (database, ...words) => {
      const command = [path, '-p', `${port}`, '-n', `${database}`, '--json', ...words];
      return JSON.parse(await mustRun(command, { env: { ...env, REDISCLI_AUTH: password } }));
    },
  };
}

export interface Rsyslog {
  readonly ports: Readonly<Record<'tls' | 'tcp', number>>;
  /** As rsyslog has parsed them. */
  readonly messages: (application: string) => LogRecord[];
}

export async function startRsyslog(servers: Servers, { path }: Certificates): Promise<Rsyslog> {
  const ports = { tls: await freePort(), tcp: await freePort() };
  const folder = servers.folder();
  const properties = ['protocol-version', 'hostname', 'app-name', 'procid', 'msg']
    .map((name) => `property(name="${name}" outname="${name}" format="jsonf")`)
    .join(' ');
  const config = `
    global(DefaultNetstreamDriverCAFile="${path('ca.crt')}" DefaultNetstreamDriverCertFile="${path('server.crt')}"
      DefaultNetstreamDriverKeyFile="${path('server.key')}" processInternalMessages="on")
    module(load="imtcp" StreamDriver.Name="ossl" StreamDriver.Mode="1" StreamDriver.AuthMode="anon")
    module(load="imptcp")
    input(type="imtcp" address="127.0.0.1" port="${ports.tls}")
    input(type="imptcp" address="127.0.0.1" port="${ports.tcp}")
    template(name="json" type="list" option.jsonf="on") { ${properties} }
    action(type="omfile" file="${folder}/messages" template="json")`;
  writeFileSync(join(folder, 'rsyslog.conf'), config);
  const program = serverProgram('rsyslog', 'rsyslogd');
  const modules = `${program.env['LD_LIBRARY_PATH']}/rsyslog`;
  const all = (): LogRecord[] => jsonLines(readFileSync(join(folder, 'messages'), 'utf8'));
  await servers.run(
    program,
    ['-n', '-iNONE', '-M', modules, '-f', join(folder, 'rsyslog.conf')],
    () => all().length > 0,
  );
  return { ports, messages: (application) => all().filter((each) => each['app-name'] === application) };
}

export interface Minio {
  readonly endpoint: string;
  readonly objects: (bucket: string) => Promise<readonly { key: string; base64: string }[]>;
}

/** Its user is "shop". */
export async function startMinio(servers: Servers, password: string): Promise<Minio> {
  const address = `127.0.0.1:${await freePort()}`;
  const endpoint = `http://${address}`;
  const { path, env } = serverProgram('minio', 'minio');
  const login = { MINIO_ROOT_USER: 'shop', MINIO_ROOT_PASSWORD: password };
  const settings = { ...env, ...login, HOME: servers.folder(), MINIO_BROWSER: 'off', MINIO_UPDATE: 'off' };
  await servers.run({ path, env: settings }, ['server', '--address', address, servers.folder()], (output) =>
    output.includes('API: '),
  );
  const { ruby, env: rubyEnv } = fluentdInstall();
  const reader = [ruby, 'test/fluentd/delivery/servers/read_bucket.rb', endpoint];
  return {
    endpoint,
    objects: async (bucket) =>
      jsonLines(await mustRun([...reader, bucket], { env: { ...rubyEnv, ...login } })),
  };
}

export interface RabbitMQ {
  readonly port: number;
  /** Makes a queue for the exchange of this name, if there is none, and takes what it has. */
  readonly take: (name: string) => Promise<LogRecord[]>;
}

/** It has the user "guest", and takes messages of up to 1 MiB. */
export async function startRabbitMQ(servers: Servers): Promise<RabbitMQ> {
  const [port, folder] = [await freePort(), servers.folder()];
  const settings = [
    `listeners.tcp.1 = 127.0.0.1:${port}`,
    'max_message_size = 1048576',
    'log.console = true',
    'vm_memory_high_watermark.absolute = 1GB',
  ];
  writeFileSync(join(folder, 'rabbitmq.conf'), `${settings.join('\n')}\n`);
  const { path, env: base } = serverProgram('rabbitmq', 'rabbitmq-server');
  const env = {
    ...base,
    HOME: folder,
    ERL_EPMD_PORT: String(await freePort()),
    RABBITMQ_DIST_PORT: String(await freePort()),
    RABBITMQ_NODENAME: 'rabbit@localhost',
    RABBITMQ_CONFIG_FILE: join(folder, 'rabbitmq.conf'),
    RABBITMQ_ENABLED_PLUGINS_FILE: join(folder, 'plugins'),
    RABBITMQ_MNESIA_BASE: folder,
    RABBITMQ_LOG_BASE: folder,
    // With this the script becomes the server, which can then be ended.
    RUNNING_UNDER_SYSTEMD: 'true',
  };
  // The server would otherwise start this as a daemon, which outlives the test.
  await servers.run({ path: serverProgram('rabbitmq', 'epmd').path, env }, ['-d'], (output) => output !== '');
  await servers.run({ path, env }, [], (output) => output.includes('Server startup complete'));
  const { ruby, env: rubyEnv } = fluentdInstall();
  const reader = [ruby, 'test/fluentd/delivery/servers/read_queue.rb', String(port)];
  return { port, take: async (name) => jsonLines(await mustRun([...reader, name], { env: rubyEnv })) };
}
