import { shown } from '../review.js';
import { checkSettings } from '../rule.js';

/** The Splunk and Logz.io Outputs register metrics too, and fail when another has taken the name. */
const reservedPrefixes = ['fluentd_', 'bulkhead_', 'splunk_output_', 'logzio_'];

/** All metrics share one registry, so a tenant's may not take the place of the aggregator's own. */
export const metricNames = checkSettings(({ name, value, path }, { type, within }, review) => {
  if (type !== 'prometheus' || within !== 'metric' || name !== 'name') return;
  const prefix = reservedPrefixes.find((each) => value.text.startsWith(each));
  if (prefix !== undefined) {
    review.violation(path, `Metric names that start with ${prefix} are the aggregator's. Choose another.`);
  } else if (/\s/.test(value.text)) {
    // The client library lets a final line break through, which spoils the page for every scraper.
    review.violation(path, `The metric name ${shown(value)} has white space in it.`);
  }
});
