import { topKeys } from '../advice/keys.js';
import { duration } from '../advice/values.js';
import { array, boolean, harmless, integer, plugin, string, text } from '../define.js';
import { matchTag } from '../shared/match-tag.js';

const languages = 'java javascript js csharp py python php go rb ruby dart all'.split(' ');

export const detectExceptions = plugin(
  {
    type: 'detect_exceptions',
    gem: 'fluent-plugin-detect-exceptions',
    description: 'Joins the lines of a stack trace into one record.',
    emitsAgain: true,
    // The plugin starts with any name, and then fails on every record.
    prepare: (spec, path, writer) => {
      for (const [index, name] of (Array.isArray(spec.languages) ? spec.languages : []).entries()) {
        if (!languages.includes(String(name).toLowerCase()))
          writer.refuse('InvalidField', [...path, 'languages', index], `Use one of ${languages.join(', ')}.`);
      }
      return spec;
    },
  },
  {
    match_tag: matchTag,
    remove_tag_prefix: string('The prefix to take off the tag.', { unset: 'kubernetes', risk: 'label' }),
    ...harmless({
      message: string('The field that holds the line.', { advice: topKeys }),
      languages: array('The languages to look for.', text),
      multiline_flush_interval: string(
        'How long to wait for the next line. The aggregator waits 2 seconds unless this is set.',
        duration,
      ),
      max_lines: integer('The most lines in a trace.', { keepsZero: true }),
      max_bytes: integer('The most bytes in a trace.', { keepsZero: true }),
      stream: string('The field that tells streams apart.', { advice: topKeys }),
      force_line_breaks: boolean(
        'Put a line break between lines that have none. The aggregator does unless this is false.',
      ),
    }),
  },
);
