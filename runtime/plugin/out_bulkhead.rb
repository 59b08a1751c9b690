# frozen_string_literal: true

require 'fluent/plugin/bare_output'
require_relative '../bulkhead/support'

module Fluent
  module Plugin
    # Routes records to Flows that start, swap and fail one by one.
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
      config_param :volume_limit, :integer, default: nil
      config_param :volume_reserve, :float, default: nil
      config_param :own_hosts, :array, value_type: :string, default: []
      config_param :stall_after, :time, default: 1
      config_param :failing_after, :time, default: 20
      config_param :hang_limit, :time, default: 120
      config_param :retry_wait, :time, default: 1
      config_param :idle_after, :time, default: 60
      config_param :hold_age, :time, default: 72 * 3600
      config_param :retire_age, :time, default: 24 * 3600
      config_param :dropping_for, :time, default: 300
      config_param :set_aside_for, :time, default: 1800
      config_param :flush_for, :time, default: 15

      # For timers and flush threads, which the watchdog does not see.
      REGEXP_SECONDS = 5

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
        share_volume unless draining? || Fluent::Engine.supervisor_mode
      end

      # Fluentd starts its inputs after this, so nothing is accepted before the routes are there.
      def start
        super
        require_relative '../bulkhead/host'
        require_relative '../bulkhead/reports/report_server'
        require_relative '../bulkhead/patches/fluent_engine'
        require_relative '../bulkhead/patches/fluent_forward_input'
        prepare_process
        @host = Bulkhead::Host.new(self, log)
        @server = Bulkhead::ReportServer.new(report_port + worker, token_path, @host.feed) { ready? }
        @host.start { Bulkhead::EnginePatch.stopping? }
        export_volume_metrics if volume_metrics_port && worker.zero?
        flush_neighbours if draining?
        # After the start, whose code runs only once. Ruby 3.2 has no such switch.
        RubyVM::YJIT.enable if defined?(RubyVM::YJIT.enable)
      end

      def process(tag, stream)
        @host.receive(tag, stream)
      rescue SystemStackError, NoMemoryError => e
        raise IOError, "#{e.class} while routing"
      end

      # SIGUSR1.
      def force_flush
        @host.flush
      end

      def shutdown
        @host&.stop
        [@server, @exporter].compact.each(&:stop)
        super
      end

      private

      def ready?
        @host.ready? && !stopped? && Fluent::Engine.root_agent.inputs.all?(&:after_started?)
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
        ports = Fluent::Engine.root_agent.inputs.select { |input| input.respond_to?(:port) }.map(&:port)
        own_ports = (ports << report_port).product([*0...workers]).map(&:sum)
        Bulkhead::SelfGuard.install([*own_ports, *volume_metrics_port], own_hosts)
      end
    end
  end
end
