/** The webhook's certificate and token, made here because a chart that makes them never renders the same twice. */
import 'reflect-metadata';
import { createPrivateKey, KeyObject, randomBytes, webcrypto, X509Certificate } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { SubjectAlternativeNameExtension, X509CertificateGenerator } from '@peculiar/x509';
import type { KubeClient } from '../../kube/client.js';
import { shortestToken, type WebhookCredentials } from './webhook-credentials.js';

export interface Issuing {
  /** Of the ValidatingWebhookConfiguration, and of a Secret beside the Service that it names. The chart makes both. */
  readonly name: string;
  readonly days: number;
}

interface VersionedObject {
  readonly metadata: { readonly resourceVersion: string };
}

interface WebhookRegistration extends VersionedObject {
  readonly webhooks?: readonly {
    readonly clientConfig: { readonly service?: { readonly name: string; readonly namespace: string } };
  }[];
}

interface WebhookSecret extends VersionedObject {
  readonly data?: Readonly<Record<string, string>>;
}

const dayMs = 24 * 3600 * 1000;

async function issue(host: string, days: number): Promise<WebhookCredentials> {
  const algorithm = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };
  const keys = await webcrypto.subtle.generateKey(algorithm, true, ['sign', 'verify']);
  const certificate = await X509CertificateGenerator.createSelfSigned({
    name: 'CN=bulkhead-webhook',
    // The API server's clock may be behind.
    notBefore: new Date(Date.now() - dayMs),
    notAfter: new Date(Date.now() + days * dayMs),
    signingAlgorithm: algorithm,
    keys,
    extensions: [new SubjectAlternativeNameExtension([{ type: 'dns', value: host }])],
  });
  return {
    cert: `${certificate.toString('pem')}\n`,
    key: KeyObject.from(keys.privateKey).export({ type: 'pkcs8', format: 'pem' }).toString(),
    token: randomBytes(20).toString('hex'),
  };
}

function isGood({ cert, key, token }: WebhookCredentials, host: string, days: number): boolean {
  try {
    const certificate = new X509Certificate(cert);
    return (
      Date.parse(certificate.validTo) - Date.now() > (days * dayMs) / 3 &&
      certificate.checkHost(host) !== undefined &&
      certificate.checkPrivateKey(createPrivateKey(key)) &&
      token.length >= shortestToken
    );
  } catch {
    return false;
  }
}

function credentialsIn({ data = {} }: WebhookSecret): WebhookCredentials {
  const read = (key: string): string => Buffer.from(data[key] ?? '', 'base64').toString();
  return { cert: read('tls.crt'), key: read('tls.key'), token: read('token').trim() };
}

/**
 * Fills or renews the Secret, and has the API server use what is in it. Every replica does this. Each write names
 * the version that was read, so of two at once one fails, and takes up the other's next time.
 */
export async function keepCredentials(
  client: KubeClient,
  { name, days }: Issuing,
): Promise<WebhookCredentials> {
  const address = { kind: 'ValidatingWebhookConfiguration', name } as const;
  // Read before the Secret, so that older credentials never replace newer ones in it.
  const { metadata, webhooks = [] } = await client.get<WebhookRegistration>(address);
  const service = webhooks[0]?.clientConfig.service;
  if (!service) throw new Error(`ValidatingWebhookConfiguration ${name} names no Service.`);

  const host = `${service.name}.${service.namespace}.svc`;
  const secretAddress = { kind: 'Secret', namespace: service.namespace, name } as const;
  const secret = await client.get<WebhookSecret>(secretAddress);
  let credentials = credentialsIn(secret);
  if (!isGood(credentials, host, days)) {
    credentials = await issue(host, days);
    await client.mergePatch(secretAddress, {
      metadata: { resourceVersion: secret.metadata.resourceVersion },
      stringData: { 'tls.crt': credentials.cert, 'tls.key': credentials.key, token: credentials.token },
    });
  }

  const clientConfig = {
    caBundle: Buffer.from(credentials.cert).toString('base64'),
    service: { ...service, path: `/review/${credentials.token}` },
  };
  const wanted = webhooks.map((webhook) => ({ ...webhook, clientConfig }));
  if (!isDeepStrictEqual(wanted, webhooks))
    await client.mergePatch(address, {
      metadata: { resourceVersion: metadata.resourceVersion },
      webhooks: wanted,
    });
  return credentials;
}
