import type { Problem } from '../../base/problems/problem.js';
import { decode, encode } from '../../formats/codec.js';
import type { Aggregator } from '../../workloads/aggregator/aggregator.js';
import { OwnedSecret, type SecretHome } from './owned-secret.js';

/** A Secret with a value in one of the versioned formats. One of a version that this release does not know is never written. */
export class StoredDocument<T extends { readonly version: 1 }> {
  isOtherVersion = false;
  readonly secret: OwnedSecret;
  readonly #name: string;
  readonly #lists: readonly (keyof T)[];

  /** `lists` are the fields that have to be arrays. */
  constructor(home: SecretHome, name: string, key: string, lists: readonly (keyof T)[]) {
    this.secret = new OwnedSecret(home, name, key);
    this.#name = name;
    this.#lists = lists;
  }

  get problems(): Problem[] {
    const message =
      `Secret ${this.#name} is in a format of a later Bulkhead, so it is neither read nor written. ` +
      'Run that release again, or delete the Secret to give up what it has.';
    return this.isOtherVersion ? [{ reason: 'UnknownFormat', path: [], message }] : [];
  }

  /** Absent when nothing has changed. The value is absent when there is none that can be read. */
  async readIfChanged(): Promise<{ readonly value?: T } | undefined> {
    const data = await this.secret.readIfChanged();
    if (!data) return undefined;
    const decoded = decode<T>(data, this.#lists);
    this.isOtherVersion = decoded.isOtherVersion === true;
    return decoded;
  }

  async write(aggregator: Aggregator, value: T, beside?: Readonly<Record<string, Buffer>>): Promise<void> {
    if (!this.isOtherVersion) await this.secret.write(aggregator, encode(value), beside);
  }
}
