# frozen_string_literal: true

# A main config is checked through Fluentd's own command, which has no way to stop short of running it.

require_relative '../reliance'

module Bulkhead
  # Ends the command where it would begin to run.
  module SupervisorPatch
    RELIANCE = Reliance.on(
      'Fluent::Supervisor',
      from: 'fluent/supervisor', variables: %i[@conf @system_config],
      methods: ['configure', 'run_supervisor(dry_run:)', 'run_worker()', 'create_socket_manager()']
    )

    def configure(...)
      MainRun.current.at = nil
      super
    end

    def run_supervisor(dry_run: false)
      raise Fluent::ConfigError, '--dry-run ends Fluentd at once' if dry_run

      RELIANCE.verify_variables(self)
      create_socket_manager
      throw :loaded, [@conf, @system_config]
    end

    def run_worker = run_supervisor

    Fluent::Supervisor.prepend(self)
  end
end
