/** Why a resource is refused. These names are stable: `tenancy.tolerate` lists them. */
export const refusalReasons = {
  InvalidField: 'A field is missing, has the wrong type, or has a value that its plugin cannot use.',
  UnknownField: 'A field does not exist, is misplaced or was removed.',
  PluginCount: 'An Output or a filter sets no plugin, or more than one.',
  UnsafeText:
    "A key or a section argument cannot be written into a Fluentd config, or a value into Fluent Bit's.",
  MissingSecret: 'A referenced Secret, or its key, does not exist.',
  NoOutputs: 'A Flow refers to no Output.',
  MissingOutput: 'A Flow refers to an Output or ClusterOutput that does not exist.',
  ProtectedOutput: 'A Flow refers to a ClusterOutput that is protected, or not shared with its namespace.',
  InvalidOutput: 'A Flow refers to an Output or ClusterOutput that has a problem of its own.',
  InvalidMatch: 'The match rules of a Flow contradict each other.',
  InvalidLabel: 'A label is reserved, belongs to no Flow within reach, or leads back to where it started.',
  LabelClash: 'An older Flow in the same scope has this flowLabel.',
  MetricClash:
    'An older Flow in the same scope exports a metric of this name with another type or other label keys.',
  TooLarge: 'The spec or its config is past a size limit, or there is no room left to store it.',
  LimitExceeded: 'The namespace is past one of its limits.',
  PolicyViolation: 'The tenant policy does not allow a value.',
  CheckFailed: 'Fluentd refused the config in a check pod.',
} as const;

/** What can be wrong with a config that was accepted. None of these holds up a change. */
export const runtimeReasons = {
  OutputFailing:
    'An Output has been unable to start or to deliver for 20 seconds, or a new one cannot reach its destination.',
  MissingLogging: 'No Logging has the loggingRef of a Flow or an Output, so it does not run.',
  FlowPaused: 'A Flow stalled the shared input or could not start, so its current filters do not run.',
  RecordsAtRisk: 'Records wait for their turn in Fluentd, and some will be lost if that goes on.',
  RecordsRejected: "A Flow's filters fail on most of its records, which do not reach its Outputs.",
  RecordsDropped:
    'Records were lost, because the namespace is past its disk budget or they were kept too long.',
} as const;

/** Why Bulkhead cannot tell whether a resource is valid. Its last good version runs on, and no other change waits. */
export const undecidedReasons = {
  UnreadableSecret: 'The API server does not hand out a referenced Secret. It is asked again.',
  InternalError: 'Bulkhead ran into an error of its own, or out of time, on the resources of this namespace.',
} as const;

export const loggingReasons = {
  Frozen: 'No change goes live, because a Flow is invalid and is not to be skipped.',
  CheckInconclusive: 'Check pods end without a verdict.',
  AggregatorUnavailable: 'No Fluentd pod is ready, for longer than a start takes, or one does not report.',
  PodsUnready: 'A Fluentd replica, a collector or a tailer stays unready, or its pod cannot be made.',
  CollectorBlocked: 'A collector is running, and cannot send to Fluentd.',
  WriteFailed: 'The API server refused an object that belongs to the resource.',
  NotPermitted:
    "The resource needs a permission that the operator was not given. The message names the chart's value.",
  KeylessCollector:
    "A collector that the operator runs sends without the input's key, so its node's logs are held.",
  LoggingClash: 'Another Logging has the same loggingRef and watches the same namespace.',
  DrainFailed:
    'The volume of a removed replica could not be drained. It is kept, and the drain is tried again.',
  TakeoverBlocked:
    "The Fluentd of kube-logging's operator is left running, because Bulkhead would not do all that it does.",
  TenantSkipped: 'A LoggingRoute selects a Logging that has no Fluentd or watches no namespace.',
  MissingCRD: 'A setting asks for a ServiceMonitor or a PrometheusRule, and the cluster lacks that CRD.',
  ImmutableField: 'A change cannot be made to a running workload, which stays as it was.',
  UnknownFormat: 'A Secret of the Logging is in a format of a later release. It is left alone.',
  Unsupported: 'A kind, a setting or an image is one that Bulkhead cannot run.',
} as const;

export const warningReasons = {
  Deprecated: 'A field works, and has a successor.',
  Adjusted: 'Bulkhead runs a value other than the one given.',
  PolicyWaived: 'The tenant policy would refuse a value, and is set to warn.',
  NeverMatches: 'A match rule, or the whole list, selects no record.',
  NoEffect: 'A field is accepted and does nothing.',
  Ineffective: 'The config loads, and cannot do what was meant. The message has the fix.',
  Stranded: 'An Output that a Flow no longer has still has records that could not be delivered.',
  TooMany: 'The namespace has so many Flows or Outputs that some are not read.',
  Behind: 'Records have waited for their turn in Fluentd for 20 seconds or more. None is at risk.',
  SomeRejected: "A Flow's filters or Outputs fail on some of its records, which are not delivered.",
  Throttled: 'A throttle filter has left out records within the last five minutes.',
  SharedOutput:
    "A Flow's ClusterOutput fails, or runs its last good version. The ClusterOutput has the problem.",
  RecordsHeld:
    "Some namespaces' records stalled the filters of an administrator's Flow, and are held. It runs for all others.",
  NearlyFull: 'The Secrets that carry the config of all Flows are filling up.',
  Overcommitted: "The namespaces' disk budgets add up to far more than Fluentd's volume.",
  Undrained: 'The volume of a removed replica may have undelivered records, or is being drained.',
  UnknownSender:
    "Records in a namespace's name come from a sender without the Logging's credentials, and are held.",
  Undeliverable: 'Collectors have no aggregator that would take their records.',
  Unverified: 'A reference points outside the files that were given.',
} as const;

export type ProblemReason = keyof (typeof refusalReasons &
  typeof runtimeReasons &
  typeof undecidedReasons &
  typeof loggingReasons);
export type WarningReason = keyof typeof warningReasons;
