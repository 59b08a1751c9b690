/**
 * A kubeconfig's credential plugin. The library starts it for each request that finds no token with an expiry,
 * hides its prompts, and does not tell it the cluster.
 */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { messageOf } from '../base/message-of.js';
import type { ClusterEntry, ExecConfig } from './kubeconfig-files.js';

interface ExecCredential {
  readonly token?: string;
  readonly clientCertificateData?: string;
  readonly clientKeyData?: string;
  readonly expirationTimestamp?: string;
}

function clusterInfo({ extensions, 'certificate-authority': caFile, ...cluster }: ClusterEntry): object {
  return {
    ...cluster,
    ...(caFile && { 'certificate-authority-data': readFileSync(caFile, 'base64') }),
    config: extensions?.find(({ name }) => name === 'client.authentication.k8s.io/exec')?.extension,
  };
}

function credentialIn(output: string): ExecCredential | undefined {
  try {
    const { status }: { status?: ExecCredential } = JSON.parse(output);
    return status?.token || status?.clientKeyData ? status : undefined;
  } catch {
    // The parser's message would quote the token.
    return undefined;
  }
}

async function run(exec: ExecConfig, cluster: ClusterEntry): Promise<ExecCredential> {
  const { apiVersion, command, args, env, installHint, interactiveMode, provideClusterInfo } = exec;
  const interactive = interactiveMode !== 'Never' && Boolean(process.stdin.isTTY);
  const spec = { interactive, cluster: provideClusterInfo ? clusterInfo(cluster) : undefined };
  const child = spawn(command, args ?? [], {
    stdio: [interactive ? 'inherit' : 'ignore', 'pipe', 'inherit'],
    env: {
      ...process.env,
      ...Object.fromEntries((env ?? []).map(({ name, value }) => [name, value])),
      KUBERNETES_EXEC_INFO: JSON.stringify({ kind: 'ExecCredential', apiVersion, spec }),
    },
  });
  const title = `The credential plugin ${command}`;
  const [output] = await Promise.all([text(child.stdout), once(child, 'close')]).catch((error: unknown) => {
    throw new Error(`${title} cannot be started: ${messageOf(error)}. ${installHint ?? ''}`.trim());
  });
  if (child.exitCode !== 0) throw new Error(`${title} ended with ${child.exitCode ?? child.signalCode}.`);
  const credential = credentialIn(output);
  if (!credential) throw new Error(`${title} printed no token and no certificate.`);
  return credential;
}

/** All callers share one run, whose answer holds until it expires. */
export function execPlugin(exec: ExecConfig, cluster: ClusterEntry): () => Promise<ExecCredential> {
  let answer: Promise<ExecCredential> | undefined;
  let expiresAt = Infinity;
  const refresh = async (): Promise<ExecCredential> => {
    expiresAt = Infinity;
    const credential = await run(exec, cluster).finally(() => (expiresAt = 0));
    expiresAt = Date.parse(credential.expirationTimestamp ?? '') || Infinity;
    return credential;
  };
  return () => (answer = answer && Date.now() < expiresAt ? answer : refresh());
}
