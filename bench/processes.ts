/** What Linux knows of a process. */
import { readdirSync, readFileSync } from 'node:fs';
import type { KubeObject } from '../test/support/cluster/kube.js';

/** The fields after the program's name. */
function fieldsOf(stat: string): string[] {
  return stat.replace(/^.*\) /s, '').split(' ');
}

function statOf(pid: number): string[] {
  return fieldsOf(readFileSync(`/proc/${pid}/stat`, 'utf8'));
}

/** Of all its threads that are alive, to the nanosecond. */
export function preciseCpuSeconds(pid: number): number {
  const threads = readdirSync(`/proc/${pid}/task`);
  const times = threads.map((id) =>
    Number.parseInt(readFileSync(`/proc/${pid}/task/${id}/schedstat`, 'utf8'), 10),
  );
  return times.reduce((a, b) => a + b) / 1e9;
}

/** Of threads that have ended too, in steps of 10 ms. */
export function cpuSeconds(pid: number): number {
  const fields = statOf(pid);
  return (Number(fields[11]) + Number(fields[12])) / 100;
}

/** `VmRSS` is what is resident now, and `VmHWM` the most that ever was. */
export function megabytes(pid: number, field: 'VmRSS' | 'VmHWM' = 'VmRSS'): number {
  const kibibytes = new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1];
  return (Number(kibibytes) * 1024) / 1e6;
}

export function threadCount(pid: number): number {
  return readdirSync(`/proc/${pid}/task`).length;
}

export function ageSeconds(pid: number): number {
  return Number.parseFloat(readFileSync('/proc/uptime', 'utf8')) - Number(statOf(pid)[19]) / 100;
}

/** Empty once the process has ended. */
function read(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return '';
  }
}

function allProcesses(): number[] {
  return readdirSync('/proc').map(Number).filter(Number.isInteger);
}

/** It and all below it. */
export function treeOf(root: number): number[] {
  const parents = allProcesses().map((pid) => ({ pid, parent: Number(fieldsOf(read(pid, 'stat'))[1]) }));
  const from = (top: number): number[] => [
    top,
    ...parents.filter(({ parent }) => parent === top).flatMap(({ pid }) => from(pid)),
  ];
  return from(root);
}

/** Of the processes below it too, also those that have ended. */
export function treeCpuSeconds(root: number): number {
  const ticks = treeOf(root).flatMap((pid) => fieldsOf(read(pid, 'stat')).slice(11, 15));
  return ticks.reduce((sum, each) => sum + Number(each), 0) / 100;
}

/** The anonymous memory of it and all below it. A page that forks share counts once. */
export function treeMegabytes(root: number): number {
  const sizes = treeOf(root).map((pid) =>
    Number(/^Pss_Anon:\s*(\d+)/m.exec(read(pid, 'smaps_rollup'))?.[1] ?? 0),
  );
  return (sizes.reduce((sum, each) => sum + each, 0) * 1024) / 1e6;
}

/** The kernel keeps no peak for a set of processes. The result ends the sampling, and returns the peak in megabytes. */
export function followPeak(root: number): () => number {
  let peak = treeMegabytes(root);
  const sampler = setInterval(() => (peak = Math.max(peak, treeMegabytes(root))), 250).unref();
  return () => (clearInterval(sampler), peak);
}

/** Finds the role in a line that has a process's title. */
export const rolePattern = /\bbulkhead: (supervisor|intake|suspects|cell \d+)/;

function roleOf(pid: number): string | undefined {
  return rolePattern.exec(read(pid, 'cmdline'))?.[1];
}

/** The shared ones, and not the suspects'. */
export function cellsAmong(pids: readonly number[]): number[] {
  return pids.filter((pid) => roleOf(pid)?.startsWith('cell'));
}

interface FluentdProcesses {
  readonly supervisor: number;
  readonly intake: number;
  readonly cells: readonly number[];
  /** The supervisor comes first. */
  readonly all: readonly number[];
}

/** Those in a pod of the local cluster. It throws while the supervisor, the intake or every cell is away. */
export function fluentdIn({ metadata: { uid, name } }: KubeObject): FluentdProcesses {
  const own = allProcesses().filter((pid) => roleOf(pid) && read(pid, 'cgroup').includes(`pod${uid}`));
  // A fork has its parent's title for a moment.
  const eldest = (role: string): number | undefined => {
    const named = own.filter((pid) => roleOf(pid) === role);
    return named.find((pid) => !named.includes(Number(fieldsOf(read(pid, 'stat'))[1])));
  };
  const [supervisor, intake, cells] = [eldest('supervisor'), eldest('intake'), cellsAmong(own)];
  if (!supervisor || !intake || cells.length === 0)
    throw new Error(`Pod ${name} runs only these of Fluentd's processes: [${own.map(roleOf).join(', ')}].`);
  return { supervisor, intake, cells, all: [supervisor, ...own.filter((pid) => pid !== supervisor)] };
}
