import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { mustRun } from '../../../support/command.js';

type Name = 'ca.crt' | 'server.crt' | 'server.key' | 'client.crt' | 'client.key';

export interface Certificates {
  readonly path: (name: Name) => string;
  readonly text: (name: Name) => string;
  /** What a tenant keeps in its Secret. */
  readonly secret: Readonly<Record<string, string>>;
}

/** A private CA, with a certificate for localhost and one for a client. The Loki and Splunk plugins need RSA. */
export async function makeCertificates(folder: string): Promise<Certificates> {
  const path = (name: string): string => join(folder, name);
  const text = (name: Name): string => readFileSync(path(name), 'utf8');
  const make = (name: string, ...more: string[]): Promise<string> => {
    const request = `openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=${name}`.split(' ');
    return mustRun([...request, '-keyout', path(`${name}.key`), '-out', path(`${name}.crt`), ...more]);
  };
  const signed = ['-CA', path('ca.crt'), '-CAkey', path('ca.key'), '-addext', 'basicConstraints=CA:FALSE'];
  await make('ca');
  await Promise.all([
    make(
      'server',
      ...signed,
      '-addext',
      'subjectAltName=DNS:localhost,DNS:*.blob.core.windows.net,DNS:*.googleapis.com,IP:127.0.0.1',
    ),
    make('client', ...signed),
  ]);
  const secret = { 'ca.crt': text('ca.crt'), 'tls.crt': text('client.crt'), 'tls.key': text('client.key') };
  return { path, text, secret };
}
