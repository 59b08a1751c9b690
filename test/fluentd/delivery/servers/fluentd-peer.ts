import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fluentdInstall } from '../../../support/fluentd-install.js';
import { freePort } from '../../../support/free-port.js';
import { type LogRecord, namespaceOf } from '../../../support/log-source.js';
import { lines } from '../../host/pipelines.js';
import type { Certificates } from './certificates.js';
import { jsonLines, type Servers } from './servers.js';

export interface FluentdPeer {
  /** `forward` wants a shared key and the user "shop". `forwardTls` and `https` want a client certificate. */
  readonly ports: Readonly<Record<'open' | 'forward' | 'forwardTls' | 'https', number>>;
  readonly records: (namespace: string) => LogRecord[];
}

/** A stock Fluentd. It reads the password from its environment, so that no quoting of ours is on both sides. */
export async function startFluentdPeer(
  servers: Servers,
  { path }: Certificates,
  password: string,
): Promise<FluentdPeer> {
  const ports = {
    open: await freePort(),
    forward: await freePort(),
    forwardTls: await freePort(),
    https: await freePort(),
  };
  const source = (type: string, port: number, body: string): string =>
    `<source>; @type ${type}; bind 127.0.0.1; port ${port}; ${body}; </source>`;
  const secret = `"#{ENV['PASSWORD']}"`;
  const user = `user_auth true; <user>; username shop; password ${secret}; </user>`;
  const identity = `cert_path ${path('server.crt')}; private_key_path ${path('server.key')}`;
  const tls = `<transport tls>; ${identity}; client_cert_auth true; ca_path ${path('ca.crt')}; </transport>`;
  const config = [
    source(
      'forward',
      ports.forward,
      `<security>; self_hostname peer; shared_key ${secret}; ${user}; </security>`,
    ),
    source('forward', ports.forwardTls, tls),
    source('forward', ports.open, 'linger_timeout 0'),
    source('http', ports.https, tls),
    '<match kubernetes.**>; @type stdout; <format>; @type json; </format>; </match>',
  ];
  const file = join(servers.folder(), 'fluent.conf');
  writeFileSync(file, lines(config.join('; ')));

  const { ruby, fluentd, env } = fluentdInstall();
  const program = { path: ruby, env: { ...env, PASSWORD: password } };
  const peer = await servers.run(program, [fluentd, '--no-supervisor', '-c', file], (output) =>
    output.includes('worker is now running'),
  );
  return {
    ports,
    records: (namespace) =>
      jsonLines<LogRecord>(peer.output).filter((record) => namespaceOf(record) === namespace),
  };
}
