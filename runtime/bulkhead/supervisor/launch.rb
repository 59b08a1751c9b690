# frozen_string_literal: true

require_relative '../base'
require_relative '../../plugin/out_bulkhead'
require_relative '../volume/contents'
require_relative 'supervisor'

module Bulkhead
  # Makes an intake and cells of one Fluentd config. Its `workers` are the shared cells.
  class Launch
    # These tell of the process that they run in, and open no port.
    MONITORS = %w[prometheus_monitor prometheus_output_monitor].freeze
    TERMINATION_LOG = '/dev/termination-log'
    DEFAULT_PORTS = { 'forward' => 24_224, 'prometheus' => 24_231 }.freeze

    # `fluentd` is Fluentd's own supervisor, with the SupervisorPatch.
    def initialize(fluentd)
      @fluentd = fluentd
      @config, @system = fluentd.bulkhead_configuration
    end

    def call
      FileUtils.mkdir_p(@system.root_dir) if @system.root_dir
      parameters = read_parameters
      ENV['FLUENTD_LOCK_DIR'] = Role.folder(parameters.files_dir)
      preload
      limit = Integer(ENV.fetch('BULKHEAD_MEMORY_LIMIT', 400_000_000))
      supervisor = Supervisor.new(parameters, @system.workers, limit, $log) { |role| run(role) } # rubocop:disable Style/GlobalVars
      supervisor.call.tap { |status| report_empty(parameters.buffers_dir) if status.zero? }
    end

    private

    # The operator deletes the claim of a deleted Logging only after this message.
    def report_empty(buffers_dir)
      return unless File.writable?(TERMINATION_LOG) && Contents.new(buffers_dir).empty?

      File.write(TERMINATION_LOG, 'the buffer volume is empty')
    end

    def read_parameters
      match = @config.elements('match').find { |each| each['@type'] == 'bulkhead' }
      raise Fluent::ConfigError, 'the config has no <match> of @type bulkhead' unless match

      Fluent::Plugin::BulkheadOutput.read_parameters(match)
    end

    # What is loaded before the forks is in memory once, and makes a new cell quick to start.
    def preload
      require_relative '../assembly'
      @config.elements('source').each { |source| Fluent::Plugin::INPUT_REGISTRY.lookup(source['@type']) }
      Process.respond_to?(:warmup) ? Process.warmup : GC.start
    end

    def run(role)
      Role.current = role
      ENV['SERVERENGINE_WORKER_ID'] = role.number.to_s
      if role.intake?
        @system.workers = 1
        @fluentd.bulkhead_share_sockets
      else
        inputs = @config.elements('source').reject { |source| MONITORS.include?(source['@type']) }
        Role.intake_ports = inputs.filter_map { |input| input['port']&.to_i || DEFAULT_PORTS[input['@type']] }
        @config.elements.reject! { |each| inputs.include?(each) }
      end
      @fluentd.bulkhead_run_worker
    end
  end
end
