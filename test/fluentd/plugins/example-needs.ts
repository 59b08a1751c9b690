import { generateKeyPairSync } from 'node:crypto';
import { rootCertificates } from 'node:tls';
import { grokSecret } from './filter-examples.js';

const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });

/** The Secrets that the examples name. */
export const exampleSecrets = {
  login: {
    password: 'made-up "pass" #word\n',
    token: 'made-up-token',
    json: '{\n  "type": "service_account"\n}\n',
  },
  tls: { crt: rootCertificates[0] ?? '', key: String(privateKey.export({ type: 'pkcs8', format: 'pem' })) },
  ...grokSecret,
};

/** Their gems need old versions of other gems, so they are kept in a folder of their own. */
export const apart = ['awsElasticsearch', 'azurestorage', 'logdna'];
