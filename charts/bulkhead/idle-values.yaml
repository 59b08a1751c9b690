# Generated from scripts/generate/values by `npm run generate`. Do not edit.
clusterDomain: Use logging.clusterDomain.
grafana: Use monitoring.grafana.
logging.eventTailer.create: Use logging.eventTailer.enabled.
logging.nodeAgentNamespace: Use logging.fluentBitAgentNamespace.
logging.nodeAgents: Bulkhead runs no node agents. Apply a FluentbitAgent for each.
logging.scc: Use security.createOpenShiftSCC, in logging.fluentd and logging.fluentbit.
logging.tls: Use tls, in logging.fluentd and logging.fluentbit.
monitoring.serviceMonitor.metricsRelabelings: Use metricRelabelings.
rbac.psp: Kubernetes has no PodSecurityPolicy since 1.25.
watchNamespace: Use logging.watchNamespaces.
