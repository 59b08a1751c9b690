# frozen_string_literal: true

require 'fluent/plugin/bare_output'
require_relative '../bulkhead/processes/role'
require_relative '../bulkhead/support'

module Fluent
  module Plugin
    # Takes records into inboxes, and from there to Flows that start, swap and fail one by one.
    # Under the supervisor each process does one of the two.
    # docs/aggregator.md describes the parameters.
    class BulkheadOutput < BareOutput
      Fluent::Plugin.register_output('bulkhead', self)

      config_param :shards_dir, :string, default: '/fluentd/shards'
      config_param :shard_count, :integer, default: 32
      config_param :files_dir, :string, default: '/fluentd/secret'
      config_param :buffers_dir, :string, default: '/buffers'
      config_param :report_port, :integer, default: 24_250
      config_param :token_path, :string, default: '/fluentd/report/token'
      config_param :metrics, :bool, default: false
      config_param :volume_metrics_port, :integer, default: nil
      config_param :volume_metrics_path, :string, default: '/metrics'
      config_param :volume_limit, :size, default: nil
      config_param :volume_reserve, :float, default: 0.1
      config_param :own_hosts, :array, value_type: :string, default: []
      config_param :stall_after, :time, default: 1
      config_param :wait_limit, :time, default: 120
      config_param :failing_after, :time, default: 20
      config_param :hang_limit, :time, default: 120
      config_param :retry_wait, :time, default: 1
      config_param :idle_after, :time, default: 60
      config_param :hold_age, :time, default: 72 * 3600
      config_param :retire_age, :time, default: 24 * 3600
      config_param :dropping_for, :time, default: 300
      config_param :set_aside_for, :time, default: 1800
      config_param :flush_for, :time, default: 15
      config_param :deliver_within, :time, default: nil

      # For timers and flush threads, which the watchdog does not see.
      REGEXP_SECONDS = 5

      # For the supervisor, which starts no plugin.
      SupervisorParameters = Struct.new(:files_dir, :buffers_dir, :stall_after, :set_aside_for,
                                        :deliver_within)

      def self.read_parameters(match)
        defaults = new
        times = %w[stall_after set_aside_for deliver_within].map do |name|
          match[name] ? Fluent::Config.time_value(match[name]) : defaults.public_send(name)
        end
        folders = %w[files_dir buffers_dir].map { |name| match[name] || defaults.public_send(name) }
        SupervisorParameters.new(*folders, *times)
      end

      def multi_workers_ready?
        true
      end

      def workers
        system_config.workers
      end

      def worker
        fluentd_worker_id
      end

      # In a drain Job, where nothing new arrives and nothing waits for its time.
      def draining?
        ENV.key?('BULKHEAD_DRAINING')
      end

      def configure(conf)
        Bulkhead::Support.verify
        raise Fluent::ConfigError, '<system> needs a root_dir' unless system_config.root_dir

        super
        # A drain is a volume's last chance, however long ago its replica left.
        @hold_age = @retire_age = Float::INFINITY if draining?
        @wait_limit = 1 if draining?
        share_volume unless draining? || Fluent::Engine.supervisor_mode
      end

      # Fluentd starts its inputs after this, so nothing is accepted before the routes are there.
      def start
        super
        require_relative '../bulkhead/assembly'
        prepare_process
        (@assembly = Bulkhead::Assembly.new(self, role, log)).start { ready? }
        export_volume_metrics if volume_metrics_port && role.intake? && worker.zero?
        flush_neighbours if draining?
        # After the start, whose code runs only once. Ruby 3.2 has no such switch.
        RubyVM::YJIT.enable if defined?(RubyVM::YJIT.enable)
      end

      def process(tag, stream)
        @assembly.intake.receive(tag, stream)
      rescue SystemStackError, NoMemoryError => e
        raise IOError, "#{e.class} while taking records in"
      end

      # SIGUSR1.
      def force_flush
        @assembly.host&.flush
      end

      def shutdown
        @assembly&.stop
        @exporter&.stop
        super
      end

      private

      def role
        Bulkhead::Role.current
      end

      def ready?
        @assembly.ready? && !stopped? && Fluent::Engine.root_agent.inputs.all?(&:after_started?)
      end

      # Before any plugin starts. A full volume, or one without locks, must not keep Fluentd down.
      def share_volume
        require_relative '../bulkhead/volume/lock'
        @volume_lock = Bulkhead::VolumeLock.new(buffers_dir)
        @volume_lock.share { log.info('waiting for a drain to leave the buffer volume') }
      rescue SystemCallError => e
        log.warn('the buffer volume cannot be locked against a drain', error: e)
      end

      def export_volume_metrics
        require_relative '../bulkhead/volume/exporter'
        @exporter = Bulkhead::Exporter.new(buffers_dir, volume_metrics_port, volume_metrics_path)
      end

      # The Outputs of a flowConfigOverride would wait for their time keys.
      def flush_neighbours
        Thread.new do
          sleep 0.1 until ready? || stopped?
          Fluent::Engine.root_agent.flush! unless stopped?
        end
      end

      def prepare_process
        Regexp.timeout ||= [REGEXP_SECONDS, 3 * stall_after].max
        # Every chunk of a file buffer is kept open.
        Process.setrlimit(:NOFILE, Process.getrlimit(:NOFILE).last)
        # The supervisor pauses the suspects' cell, and Fluentd writes a dump each time that it goes on.
        trap('CONT', 'DEFAULT') if role.suspects?
        guard_own_ports
      end

      def guard_own_ports
        ports = Fluent::Engine.root_agent.inputs.select { |input| input.respond_to?(:port) }.map(&:port)
        ports += Bulkhead::Role.intake_ports.to_a
        own_ports = (ports << report_port).product([*0...workers]).map(&:sum)
        Bulkhead::SelfGuard.install([*own_ports, *volume_metrics_port], own_hosts)
      end
    end
  end
end
