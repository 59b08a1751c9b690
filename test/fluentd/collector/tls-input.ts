import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeCertificates } from '../delivery/servers/certificates.js';

export const tls = { enabled: true, secretName: 'tls', sharedKey: 'shared' };

/** Puts the files of a collector's Secret into `folder`, and returns the lines for Fluentd's input. */
export async function tlsInput(folder: string): Promise<string> {
  const { path } = await makeCertificates(folder);
  for (const kind of ['crt', 'key'] as const)
    copyFileSync(path(`client.${kind}`), join(folder, `tls.${kind}`));
  const files = `ca_path ${path('ca.crt')}; cert_path ${path('server.crt')}; private_key_path ${path('server.key')}`;
  const security = `<security>; self_hostname fluentd; shared_key ${tls.sharedKey}; </security>`;
  return `<transport tls>; ${files}; client_cert_auth true; </transport>; ${security}`;
}
