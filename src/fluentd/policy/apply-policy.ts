import type { Findings } from '../../base/problems/problem.js';
import type { PieceContext } from '../plugins/writing/compiled.js';
import type { Directive, Risk } from '../syntax/directive.js';
import { PolicyReview } from './review.js';
import type { PolicyRule } from './rule.js';
import { buffers } from './rules/buffers.js';
import { destinations } from './rules/destinations.js';
import { embeddedRuby } from './rules/embedded-ruby.js';
import { filesRead } from './rules/files-read.js';
import { filesWritten } from './rules/files-written.js';
import { googleCredentials } from './rules/google-credentials.js';
import { kafkaOptions } from './rules/kafka-options.js';
import { labels } from './rules/labels.js';
import { loadedCode } from './rules/loaded-code.js';
import { metricNames } from './rules/metric-names.js';
import { rawFilters } from './rules/raw-filters.js';
import { recordValues } from './rules/record-values.js';
import { rubySettings } from './rules/ruby-settings.js';
import { sharedDefaults } from './rules/shared-defaults.js';
import { threadsAndTimers } from './rules/threads-and-timers.js';
import { uninterruptible } from './rules/uninterruptible.js';

interface PolicyResult extends Findings {
  /** The directives to run, in the same order. */
  readonly directives: readonly Directive[];
  readonly confinedTo?: string;
}

const rulesByRisk: Readonly<Record<Risk, readonly PolicyRule[]>> = {
  ruby: [embeddedRuby, rubySettings, recordValues],
  buffer: [buffers, threadsAndTimers],
  exec: [loadedCode, kafkaOptions],
  pathRead: [filesRead, googleCredentials],
  pathWritten: [filesWritten],
  network: [destinations],
  label: [labels],
};

/** `rawFilters` comes first, since the others go by the risks that it finds. */
const rules = [
  rawFilters,
  ...Object.values(rulesByRisk).flat(),
  metricNames,
  sharedDefaults,
  uninterruptible,
];

/** Holds a tenant's filters or Output to the tenant policy, adjusting what can be and refusing the rest. */
export function applyPolicy(directives: readonly Directive[], context: PieceContext): PolicyResult {
  const review = new PolicyReview(context);
  const judged = directives.map((directive) =>
    rules.reduce((current, rule) => rule(current, review), directive),
  );
  const { problems, warnings, confinedTo } = review;
  return { directives: judged, problems, warnings, ...(confinedTo === undefined ? {} : { confinedTo }) };
}
