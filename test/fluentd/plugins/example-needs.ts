import { generateKeyPairSync } from 'node:crypto';
import { rootCertificates } from 'node:tls';
import { grokSecret } from './filter-examples.js';

const pem = { type: 'pkcs8', format: 'pem' } as const;
const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
const rsaKey = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export(pem);

/** The Secrets that the examples name. */
export const exampleSecrets = {
  login: {
    password: 'made-up "pass" #word\n',
    token: 'made-up-token',
    json: JSON.stringify(
      { type: 'service_account', client_email: 'a@shop.example', private_key: rsaKey },
      null,
      2,
    ),
  },
  tls: { crt: rootCertificates[0] ?? '', key: String(privateKey.export(pem)) },
  ...grokSecret,
};

/** Their gems need old versions of other gems, so they are kept in a folder of their own. */
export const apart = ['awsElasticsearch', 'azurestorage', 'logdna'];
