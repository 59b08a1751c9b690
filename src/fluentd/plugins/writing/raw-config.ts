/** Reads the body of a `raw` filter or Output into a tree, so that it is checked and quoted like any other. */

import { type FieldPath, quoted } from '../../../base/problems/problem.js';
import type { Directive, Parameter, Risk } from '../../syntax/directive.js';
import { withoutComment } from '../../syntax/quote.js';
import type { Written } from '../define.js';
import { safeArgument, safeKey } from './field-value.js';
import { credentialName, hiding, userValue } from './user-value.js';
import type { Writer } from './writer.js';

export const rawRisks: readonly Risk[] = ['ruby', 'pathRead', 'pathWritten', 'network', 'label', 'exec'];

const mostBytes = 65_536;
const mostLevels = 32;
const systemKeys = ['@type', '@id', '@label', '@log_level'];

interface RawSection {
  readonly name: string;
  readonly argument: string;
  /** Of a repeated name, the last wins. */
  readonly parameters: Map<string, Parameter>;
  readonly sections: Directive[];
}

class RawReader {
  private current: RawSection = { name: '', argument: '', parameters: new Map(), sections: [] };
  private readonly outer: RawSection[] = [];

  constructor(
    private readonly path: FieldPath,
    private readonly writer: Writer,
    private readonly around: string,
  ) {}

  /** Each step gives a sentence when the text is wrong. None repeats a value, which may be a password. */
  read(line: string): string | undefined {
    if (!line.startsWith('<')) return this.readParameter(line);
    const [, slash, name, argument = ''] = /^<(\/?)(\w+)(\s.*)?>$/s.exec(line) ?? [];
    if (name === undefined)
      return 'A section starts with <name> and ends with </name>, each on its own line.';
    return slash ? this.close(name) : this.open(name, argument);
  }

  finish(): Written | string {
    const { name, parameters, sections } = this.current;
    if (this.outer.length > 0) return `The section ${quoted(name)} is never closed.`;
    if (!parameters.get('@type')?.value.text) return 'Name the plugin with @type.';
    // Each Flow gives the plugin an id of its own.
    parameters.delete('@id');
    return { parameters: [...parameters.values()], sections };
  }

  private readParameter(line: string): string | undefined {
    const [key = ''] = line.split(/\s/, 1);
    const name = safeKey(key, this.path, this.writer);
    if (name === undefined) return undefined;
    if (this.outer.length === 0 && name.startsWith('@') && !systemKeys.includes(name)) {
      return `Fluentd reserves keys that start with @, and does not know ${quoted(name)}.`;
    }
    const given = userValue(withoutComment(line.slice(key.length).trim()), this.path, this.writer);
    const value = hiding(given, credentialName.test(name) ? [given.text] : []);
    this.current.parameters.set(name, { name, value, path: this.path, risks: rawRisks });
    return undefined;
  }

  private open(name: string, argument: string): string | undefined {
    if (name === this.around && this.outer.length === 0) return `Give only what goes inside <${name}>.`;
    if (this.outer.length >= mostLevels) return `Sections nest at most ${mostLevels} deep.`;
    this.outer.push(this.current);
    const safe = safeArgument(argument, this.path, this.writer);
    this.current = { name, argument: safe, parameters: new Map(), sections: [] };
    return undefined;
  }

  private close(name: string): string | undefined {
    const closed = this.current;
    const parent = this.outer.pop();
    if (parent === undefined || name !== closed.name) return `No section ${quoted(name)} is open here.`;
    const parameters = [...closed.parameters.values()];
    parent.sections.push({ ...closed, parameters, path: this.path, risks: rawRisks });
    this.current = parent;
    return undefined;
  }
}

function readRaw(config: string, reader: RawReader): Written | string {
  for (const [index, untrimmed] of config.split('\n').entries()) {
    const line = untrimmed.trim();
    const why = line === '' || line.startsWith('#') ? undefined : reader.read(line);
    if (why !== undefined) return `Line ${index + 1}: ${why}`;
  }
  return reader.finish();
}

export function writeRaw(config: unknown, path: FieldPath, writer: Writer, around = 'filter'): Written {
  if (typeof config !== 'string') return {};
  if (Buffer.byteLength(config) > mostBytes) {
    writer.refuse('TooLarge', path, `Raw config has at most ${mostBytes} bytes.`);
    return {};
  }
  const result = readRaw(config, new RawReader(path, writer, around));
  if (typeof result !== 'string') return result;
  writer.refuse('InvalidField', path, result);
  return {};
}
