# frozen_string_literal: true

require_relative 'host'
require_relative 'intake/connections'
require_relative 'intake/intake'
require_relative 'patches/fluent_engine'
require_relative 'patches/fluent_forward_input'
require_relative 'reports/report_server'

module Bulkhead
  # Puts together what one process runs in its role: the intake, a cell's host, or both.
  class Assembly
    attr_reader :intake, :host

    def initialize(parameters, role, log)
      @parameters = parameters
      @role = role
      @log = log
      @folder = (Role.folder(parameters.files_dir) unless role.whole?)
      @series = (Series.new(parameters.worker, parameters.workers) if parameters.metrics)
    end

    # Returns once records can be taken, or Fluentd is told to stop. The block says whether it is all ready.
    def start(&)
      DamagedFiles.volume = @parameters.buffers_dir
      start_intake(&) if @role.intake?
      start_host if @role.cell?
      sleep 0.01 until intake.nil? || intake.ready? || EnginePatch.stopping?
    end

    # Later than the first acknowledgement: a pod whose cells cannot load must hold up a rollout.
    def ready? = intake.nil? || intake.cells.loaded?

    def stop
      return host&.stop unless intake

      host ? intake.stop { host.stop } : intake.stop
      @server&.stop
    end

    private

    # Of several workers that each run by themselves, the first has the inboxes. No record gets to those.
    def start_intake(&)
      dir = (File.join(@parameters.buffers_dir, InboxFile::FOLDER) if @parameters.worker.zero?)
      @intake = Intake.new(@parameters, @role, dir:, suspicions: Suspicions.new(@folder), series: @series,
                                               log: @log)
      @server = ReportServer.new(@parameters.report_port + @parameters.worker, @parameters.token_path,
                                 intake, &)
      intake.start
      serve_cells unless @role.whole?
    end

    def serve_cells
      ForwardInputPatch.connections = Connections.new(&intake.method(:oversized))
      intake.cells.listen(Role.socket(@parameters.files_dir))
      return unless @series

      require_relative 'patches/prometheus_text'
      PrometheusTextPatch.other_pages = intake.cells.method(:pages)
    end

    def start_host
      link = link_to_intake or return
      activity = Activity.new(@folder && Activity.path(@folder, @role.number))
      @host = Host.new(@parameters, @role, intake: link, suspicions: Suspicions.new(@folder), activity:,
                                           series: @series, log: @log)
      host.start(-> { Fluent::Engine.stop }) { EnginePatch.stopping? }
    end

    def link_to_intake
      return IntakeLink.connect(Role.socket(@parameters.files_dir)) { EnginePatch.stopping? } unless intake

      theirs, ours = UNIXSocket.pair
      intake.cells.serve(theirs)
      IntakeLink.new(ours)
    end
  end
end
