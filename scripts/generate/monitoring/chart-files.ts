import { stringify } from 'yaml';
import { allAlerts } from '../../../src/workloads/monitoring/alerts/all-alerts.js';
import { bulkheadDashboard } from './dashboard.js';
import { grafanaAlerts } from './grafana-alerts.js';

export const monitoringFolder = 'charts/bulkhead/monitoring';

function yaml(content: object): string {
  const header = '# Generated from src/workloads/monitoring/alerts by `npm run generate`. Do not edit.\n';
  return header + stringify(content, { version: '1.1', aliasDuplicateObjects: false, lineWidth: 0 });
}

/** Each also works as it is, without the chart. */
export function monitoringFiles(): Readonly<Record<string, string>> {
  return {
    [`${monitoringFolder}/prometheus-rules.yaml`]: yaml({ groups: allAlerts }),
    [`${monitoringFolder}/grafana-alerts.yaml`]: yaml(grafanaAlerts(allAlerts)),
    [`${monitoringFolder}/dashboard.json`]: `${JSON.stringify(bulkheadDashboard(), undefined, 2)}\n`,
  };
}
