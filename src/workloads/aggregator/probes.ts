import type { FluentdSpec } from '../../api/resources.js';
import { reportPortName } from './ports.js';

// No probe of ours looks at the buffers: one tenant's backlog would take the input away from all.
const routesLoaded = { httpGet: { path: '/ready', port: reportPortName } };

export function readinessProbe({
  readinessProbe: given,
  readinessDefaultCheck: timing,
}: FluentdSpec): unknown {
  return (
    given ?? {
      ...routesLoaded,
      initialDelaySeconds: timing?.initialDelaySeconds || undefined,
      periodSeconds: timing?.periodSeconds || 1,
      timeoutSeconds: timing?.timeoutSeconds || 5,
      successThreshold: timing?.successThreshold || undefined,
      failureThreshold: timing?.failureThreshold || 10,
    }
  );
}

export function livenessProbe({ livenessProbe: given, livenessDefaultCheck }: FluentdSpec): unknown {
  if (given || !livenessDefaultCheck) return given;
  return { ...routesLoaded, initialDelaySeconds: 600, periodSeconds: 60, timeoutSeconds: 10 };
}
