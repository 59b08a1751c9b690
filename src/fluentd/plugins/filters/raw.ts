import { plugin, string } from '../define.js';
import { rawRisks, writeRaw } from '../writing/raw-config.js';

export const raw = plugin(
  {
    gem: 'fluentd',
    description: 'Any filter, in Fluentd syntax. The Logging must set enableRawFluentdFilter.',
    prepare: (spec, path, writer) => {
      if (!writer.context.rawFilterEnabled) {
        writer.refuse(
          'InvalidField',
          path,
          'Raw filters are off. An administrator can set enableRawFluentdFilter on the Logging.',
        );
      }
      return { config: spec.config ?? '' };
    },
  },
  {
    config: string('What goes inside <filter>, with @type.', {
      risk: rawRisks,
      keepsZero: true,
      write: writeRaw,
    }),
  },
);
