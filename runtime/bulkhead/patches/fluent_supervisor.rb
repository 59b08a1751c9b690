# frozen_string_literal: true

# Fluentd's command reads the arguments and the config, and has no way to stop short of running it.
# The check of a main config stops there, and the aggregator goes on with a supervisor of its own.

require_relative '../reliance'

module Bulkhead
  # Hands over where the command would begin to run.
  module SupervisorPatch
    RELIANCE = Reliance.on(
      'Fluent::Supervisor',
      from: 'fluent/supervisor', variables: %i[@conf @system_config @standalone_worker @chumask],
      methods: ['configure', 'run_supervisor(dry_run:)', 'run_worker()', 'create_socket_manager()']
    )

    class << self
      # `instead` gets Fluentd's supervisor, and does not return.
      attr_accessor :instead, :on_configure
    end

    def configure(...)
      SupervisorPatch.on_configure&.call
      super
    end

    def run_supervisor(dry_run: false)
      raise Fluent::ConfigError, '--dry-run ends Fluentd at once' if dry_run

      SupervisorPatch.instead.call(RELIANCE.verify_variables(self))
    end

    def run_worker = @bulkhead_forked ? super : run_supervisor

    def bulkhead_configuration = [@conf, @system_config]
    def bulkhead_share_sockets = create_socket_manager

    def bulkhead_run_worker
      @bulkhead_forked = true
      @standalone_worker = false
      File.umask(@chumask.to_s.to_i(8))
      run_worker
    end

    Fluent::Supervisor.prepend(self)
  end
end
