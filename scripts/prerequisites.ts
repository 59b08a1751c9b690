import { runCommand } from '../test/support/command.js';

/** The machine lacks something that no script of ours can install. The message says how to get it. */
export class MissingPrerequisite extends Error {}

const missingPrerequisiteStatus = 3;

/** Installs parts that scripts/install.sh knows, with progress shown. */
export async function install(...parts: string[]): Promise<void> {
  const { status, output } = await runCommand(['scripts/install.sh', ...parts], { echo: true });
  if (status === missingPrerequisiteStatus) throw new MissingPrerequisite(lastLine(output));
  if (status !== 0)
    throw new Error(`Installing failed: ${lastLine(output)}\nRun the command again to resume.`);
}

export function requireLinux(): void {
  if (process.platform === 'linux') return;
  throw new MissingPrerequisite('This needs Linux namespaces. Use a virtual machine with Debian or Ubuntu.');
}

export async function requireNetworkNamespace(): Promise<void> {
  const { status, output } = await runCommand(['scripts/rig/offline.sh', 'true']);
  if (status === 0) return;
  throw new MissingPrerequisite(
    `No network namespace can be made (${lastLine(output)}). Run as root, or allow unprivileged user namespaces.`,
  );
}

export async function requireNodeSupport(): Promise<void> {
  const { status, output } = await runCommand(['scripts/rig/node.sh', 'check']);
  if (status !== 0) throw new MissingPrerequisite(lastLine(output));
}

function lastLine(output: string): string {
  return output.trim().split('\n').at(-1) ?? '';
}
