# frozen_string_literal: true

require_relative '../patches'
require_relative '../pieces/piece'
require_relative '../pieces/piece_files'
require_relative 'check_limits'
require_relative 'dry_run'
require_relative 'main_run'
require_relative 'privacy'

module Bulkhead
  # What a fork does: reads one job from its socket, tries it within the limits, and answers.
  class PieceCheck
    BUFFERS_DIR = ENV.fetch('BULKHEAD_BUFFERS_DIR', '/buffers')
    REHEARSAL = {
      'filters' => "<filter **>\n@type record_transformer\n<record>\na b\n</record>\n</filter>\n",
      'output' => "<match **>\n@type null\n<buffer tag>\n@type file\n</buffer>\n</match>\n"
    }.freeze

    # In supervisor mode, as in a dry run, plugins leave out some of their calls to the destination.
    def self.boot
      silent = ServerEngine::DaemonLogger.new(File.open(File::NULL, 'w'), log_level: 'fatal')
      $log = Fluent::Log.new(silent) # rubocop:disable Style/GlobalVars
      Fluent::MessagePackFactory.init
      settings = { 'root_dir' => BUFFERS_DIR }
      system = Fluent::Config::Element.new('system', '', settings, [])
      Fluent::Engine.init(Fluent::SystemConfig.new(system), supervisor_mode: true)
      plugins = ENV.fetch('BULKHEAD_PLUGINS_DIR', '/fluentd/plugins')
      Fluent::Plugin.add_plugin_dir(plugins) if Dir.exist?(plugins)
      Offline.install
    end

    # Ruby fills its caches as code first runs. Doing so before the fork halves the pages that it copies.
    def self.rehearse
      return if TimedStart::SECONDS

      REHEARSAL.each do |kind, config|
        piece = Piece.new({ 'kind' => kind, 'config' => config, 'files' => [], 'secrets' => [] })
        buffer_path = BufferPath.default(BUFFERS_DIR, 'rehearsal', 1, 0)
        Thread.new { DryRun.new(piece, Piece::FILES_FOLDER, buffer_path).verdict }.join
      end
    end

    def initialize(socket)
      @socket = socket
      @socket.sync = true
      @paths = {}
    end

    def run
      confine
      @socket.puts(Process.pid)
      @folder = @socket.readline.chomp
      job = JSON.parse(@socket.readline.force_encoding(Encoding::UTF_8))
      answer(job['piece'] ? verdict_on(job) : verify_patches(job['gems']))
    rescue Unsupported => e
      answer(unsupported(e))
    end

    private

    def confine
      Process.setpgid(0, 0)
      $stderr.reopen(File::NULL)
      %w[TERM INT HUP].each { |signal| trap(signal, 'SYSTEM_DEFAULT') }
      Process.setrlimit(:CORE, 0)
      Process.setrlimit(:CPU, CheckLimits::CPU_SECONDS, CheckLimits::CPU_SECONDS + 5)
      memory = [2 * CheckLimits::MOST_BYTES, Process.getrlimit(:DATA).last].min
      Process.setrlimit(:DATA, memory) if RUBY_PLATFORM.include?('linux')
    end

    def verify_patches(gems)
      gems ? Patches.verify_gems : Patches.verify_fluentd
      { 'outcome' => 'passed' }
    rescue *ALL_ERRORS => e
      unsupported(e)
    end

    def unsupported(error) = { 'outcome' => 'unsupported', 'message' => Scrubber.new([]).describe(error) }

    def verdict_on(job)
      fields, files, workers = job.values_at('piece', 'files', 'workers')
      Fluent::Engine.system_config.workers = workers
      return MainRun.new(Piece.new(fields, files)).verdict if fields['kind'] == 'main'

      before = plugins
      buffer_path = BufferPath.default(@folder, 'check', workers, 0)
      verdict = DryRun.new(with_files(fields, files), @folder, buffer_path).verdict
      verdict['message'] &&= verdict['message'].gsub(%r{/proc/self/fd/\d+}) { @paths.fetch(_1, _1) }
      verdict.merge('plugins' => plugins - before)
    end

    def plugins
      Forker::REGISTRIES.flat_map do |section|
        Fluent::Plugin.const_get("#{section}_REGISTRY").map.keys.map { |type| "#{section} #{type}" }
      end
    end

    def with_files(fields, files)
      return Piece.new(fields, files).tap { PieceFiles.new(@folder).lease(_1) } unless Privacy::AVAILABLE

      config = files.reduce(fields.fetch('config')) do |text, (name, content)|
        path = Privacy.unnamed_file(content.unpack1('m'))
        text.gsub(@paths[path] = "#{Piece::FILES_FOLDER}/#{name}", path)
      end
      Piece.new(fields.merge('config' => config), files)
    end

    def answer(verdict)
      @socket.write("#{JSON.generate(verdict)}\n")
      exit!(0)
    end
  end
end
