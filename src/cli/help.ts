export const overview = `Bulkhead runs one Fluentd for many teams, and keeps each team's mistakes to itself.

Usage: bulkhead COMMAND [FLAGS]

Commands:
  validate   Find the problems in manifests before a cluster does
  try        Run manifests on a local Fluentd, and show what each Output would receive
  render     Print manifests as one stock Fluentd config
  explain    Show which Flows take a pod's logs, and why the others do not
  status     List the Flows in a cluster, or count one Flow's records along their way
  tail       Show a Flow's records as they pass, or as they are rejected
  preflight  List what would differ if Bulkhead took over from kube-logging's operator
  run        Run the operator

Flags:
  -h, --help      Show this, or after a command, its flags and examples
      --version   Show the version

Examples:
  bulkhead validate --partial deploy/
  kubectl bulkhead status -n team-a
`;

const files = `Each FILE is YAML or JSON, a folder of them, or - for standard input.
When there is no Logging among them, a default one is assumed.`;

const fileFlags = `  -n, --namespace NAME   The namespace of objects that name none (default: default)
      --partial          A reference to something outside the files is a warning`;

const clusterFlags = `      --kubeconfig FILE  The cluster to ask (default: as kubectl)
      --context NAME     The context of the kubeconfig to use`;

const operatorFlag = `      --operator WHERE   The operator's Service for tenants, as NAMESPACE/NAME or a URL (default: the chart's)`;

const validate = `Gives each resource the verdict that the operator would, without a cluster.

Usage: bulkhead validate [FLAGS] FILE...

${files}

Flags:
${fileFlags}
      --check            Also have the fluentd on PATH load each filter and Output
  -o, --output FORMAT    text (default), json, or github for annotations on a pull request

Exit status: 0 with no problems, 1 with problems, 2 on misuse. Warnings do not count.

Examples:
  bulkhead validate flow.yaml output.yaml
  bulkhead validate --partial --namespace team-a --output github deploy/
  helm template ./chart | bulkhead validate --partial -
`;

const tryOut = `Runs manifests on the fluentd on PATH, and shows what each Output would receive of sample logs.
It needs no cluster, and contacts no destination.

Usage: bulkhead try [FLAGS] FILE...

${files}
Each line of the samples is plain text, a JSON object, or a whole record with a "kubernetes" key.

Flags:
      --logs FILE        The samples (default: standard input)
      --line TEXT        One sample line, in place of --logs. Repeat it for more
      --plain            Feed JSON lines as text, and add none of their fields
  -n, --namespace NAME   The namespace of the pod, and of objects that name none (default: the Flows' one)
      --pod NAME         Take labels, container and node from this Pod or workload in the files
  -l, --label KEY=VALUE  A label of the pod. Repeat it, or separate labels with commas
  -c, --container NAME   The container (default: the pod's first, or app)
      --host NAME        The node that the pod runs on (default: the pod's, or node)
      --partial          A reference to something outside the files is a warning
      --logging NAME     The Logging to run, when there are several
      --trust            Also run filters that go beyond the tenant policy, such as a ClusterFlow's Ruby
  -o, --output FORMAT    text (default) or json

Exit status: 1 when the manifests have a problem, or records are held or dropped. 2 on misuse, or when
Fluentd or a filter cannot run here. Otherwise 0, also when no Flow takes the samples.

Examples:
  bulkhead try -l app=storefront --line 'GET /cart 200' examples/tenant.yaml
  kubectl logs deploy/web --tail 100 | bulkhead try --partial -n team-a --pod web deploy/
`;

const render = `Prints the valid Flows as one config for a stock Fluentd with the label router.

Usage: bulkhead render [FLAGS] FILE...

${files}
Problems go to standard error.

Flags:
${fileFlags}
      --logging NAME     The Logging to render, when there are several
      --show-secrets     Print Secret values, which are otherwise masked
  -o, --output FORMAT    text (default) or json

Exit status: 1 when a file cannot be parsed, the Logging is invalid, or an invalid Flow would
stop all changes. 2 on misuse. Otherwise 0, also when invalid Flows are left out.

Examples:
  bulkhead render deploy/
  bulkhead render --show-secrets logging.yaml flows/ secrets.yaml > fluent.conf
`;

const explain = `Shows which Flows take a pod's logs, where they go, and why each other Flow does not.

Usage: bulkhead explain [FLAGS] [FILE...]

With files it reads those, and without any it asks the cluster.

Flags:
  -n, --namespace NAME   The pod's namespace (default: that of the context, or default for files)
      --pod NAME         The pod. In files, also a Deployment, StatefulSet, DaemonSet or Job
  -l, --label KEY=VALUE  A label of the pod. Repeat it, or separate labels with commas
  -c, --container NAME   The container (default: each of the pod's)
      --host NAME        The node that the pod runs on
  -o, --output FORMAT    text (default) or json
${clusterFlags}
${operatorFlag}

Examples:
  bulkhead explain -n team-a --pod web-5d4f7-x2k9p
  bulkhead explain -n team-a -l app=web -c nginx deploy/
`;

const status = `Lists the Flows and ClusterFlows in a cluster, with their state and first problem.

Usage: bulkhead status [FLAGS] [FLOW]

With the name of a Flow, it counts that Flow's records on their way to each Output. That takes the right to edit it.

Flags:
  -n, --namespace NAME   The namespace (default: that of the context)
  -A, --all-namespaces   The whole cluster
  -o, --output FORMAT    text (default), or json with every problem and warning
${clusterFlags}
${operatorFlag}

Examples:
  kubectl bulkhead status -n team-a
  kubectl bulkhead status -n team-a web
  bulkhead status -A -o json
`;

const tail = `Shows a Flow's records as its Outputs get them, up to 20 a second from each Fluentd pod.

Usage: bulkhead tail [FLAGS] FLOW

It takes the right to edit the Flow, which has one more annotation while the command runs.

Flags:
  -n, --namespace NAME   The namespace (default: that of the context)
      --rejected         Show the records that a filter or an Output rejects, with the reason
      --count NUMBER     End after this many records
  -o, --output FORMAT    text (default), or json with one record in each line
${clusterFlags}
${operatorFlag}

Examples:
  kubectl bulkhead tail -n team-a web
  kubectl bulkhead tail -n team-a web --rejected --count 1
`;

const preflight = `Lists what would differ if Bulkhead took over a cluster from kube-logging's operator. It changes nothing.

Usage: bulkhead preflight [FLAGS]

It reads every logging resource, the Secrets that those refer to, and the running workloads with their config.

Flags:
      --strict           Let warnings count too
  -o, --output FORMAT    text (default) or json
${clusterFlags}

Exit status: 0 with no errors, 1 with errors, 2 on misuse or when the cluster cannot be read.

Examples:
  bulkhead preflight
  bulkhead preflight --context production --output json
`;

/** A command that is not listed prints its own. */
export const commandHelp: ReadonlyMap<string, string> = new Map(
  Object.entries({ validate, try: tryOut, render, explain, status, tail, preflight }),
);
