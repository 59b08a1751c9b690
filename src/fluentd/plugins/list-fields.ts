import type { Shape } from '../../base/schema/field.js';
import type { PluginField } from './define.js';

export interface ListedField {
  /** As in `servers[].host`. */
  readonly name: string;
  readonly field: PluginField;
  /** The fields of an object or of a list's items. A Secret reference counts as one value. */
  readonly inner: Shape | undefined;
}

/** Every field of a plugin or a section, at any depth, in the order of their names. */
export function listFields(parent: PluginField, prefix = ''): ListedField[] {
  return Object.entries<PluginField>(parent.fields ?? {})
    .toSorted(([a], [b]) => (a < b ? -1 : 1))
    .flatMap(([key, field]) => {
      const name = prefix + key;
      const holder = field.type === 'array' ? field.items : field;
      if (field.secret || holder?.fields === undefined) return [{ name, field, inner: undefined }];
      const separator = field.type === 'array' ? '[].' : '.';
      return [{ name, field, inner: holder.fields }, ...listFields(holder, name + separator)];
    });
}
