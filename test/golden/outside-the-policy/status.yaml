ClusterFlow logging/all:
  active: true
  serving: Current
ClusterOutput logging/central:
  active: true
Flow shop/everyday:
  active: true
  serving: Current
  warnings:
    - 'spec.filters[1].record_transformer.records[0].text: The "#{…}" here stays text. Only a namespace in tenancy.trustedNamespaces can embed Ruby.'
Flow shop/files:
  active: false
  problems:
    - 'spec.localOutputRefs[0]: Output "file" is invalid: spec.file.path: A tenant may not write to "/etc/cron.d/logs". Use a path under /tmp/shop/ or /fluentd/log/shop/, without "..". An administrator can allow it with tenancy.trustedNamespaces or tenancy.policy: warn on the Logging.'
  serving: Holding
Flow shop/ruby:
  active: false
  problems:
    - 'spec.filters[0].record_transformer.records[0].sum: This is Ruby that a tenant may not run, because the syntax at "`id`.size" is not allowed. An administrator can allow it with tenancy.trustedNamespaces or tenancy.policy: warn on the Logging.'
    - 'spec.filters[1].record_modifier.records[0].home: This is Ruby that a tenant may not run, because "Dir.home" is not allowed. An administrator can allow it with tenancy.trustedNamespaces or tenancy.policy: warn on the Logging.'
  serving: Holding
Logging /main: {}
Output shop/file:
  active: false
  problems:
    - 'spec.file.path: A tenant may not write to "/etc/cron.d/logs". Use a path under /tmp/shop/ or /fluentd/log/shop/, without "..". An administrator can allow it with tenancy.trustedNamespaces or tenancy.policy: warn on the Logging.'
Output shop/sink:
  active: true
