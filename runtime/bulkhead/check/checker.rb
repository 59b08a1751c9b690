# frozen_string_literal: true

require_relative '../base'
require_relative '../patches'
require_relative '../pieces/piece_files'
require_relative 'check_request'
require_relative 'dry_run'
require_relative 'fork'
require_relative 'main_run'
require_relative 'shared_fork'

module Bulkhead
  # Answers a check request: loads Fluentd once, and tries the pieces in processes that are thrown away.
  class Checker
    PREFIX = 'bulkhead-verdict '
    # How many processes compute at once. A slow one is not counted, so it delays nobody.
    WIDTH = 3
    MOST_AT_ONCE = 16
    # A tenant's piece may share a process when the request has this many uses of each of its plugins.
    COMMON_USES = 10
    REGISTRIES = {
      'match' => :OUTPUT_REGISTRY, 'filter' => :FILTER_REGISTRY, 'buffer' => :BUFFER_REGISTRY,
      'parse' => :PARSER_REGISTRY, 'format' => :FORMATTER_REGISTRY
    }.freeze

    def self.main(path)
      request = CheckRequest.read(path)
      verdicts = $stdout.dup
      $stdout.reopen(File::NULL)
      new(request, verdicts).run
    rescue SystemCallError, Zlib::Error, JSON::ParserError => e
      abort "#{path}: the request could not be checked (#{e.is_a?(SystemCallError) ? e.message : e.class})"
    ensure
      $stdout.reopen(verdicts) if verdicts
    end

    def self.line(piece, verdict) = "#{PREFIX}#{JSON.generate({ 'hash' => piece.content_hash, **verdict })}"

    def initialize(request, verdicts)
      @verdicts = verdicts
      @workers = request.workers
      @waiting = request.pieces.dup
      @buffers_dir = ENV.fetch('BULKHEAD_BUFFERS_DIR', '/buffers')
      @files = PieceFiles.new(ENV.fetch('BULKHEAD_FILES_DIR', Piece::FILES_FOLDER))
      @running = []
      @lines = []
    end

    def run
      boot
      @running << Fork.new(nil, hide: @verdicts) { verify_patches }
      choose_sharing
      until @waiting.empty? && @running.empty?
        launch while room?
        IO.select(@running.map(&:pipe), nil, nil, 0.1)
        collect
        print_lines if @verified
      end
      abort 'the check of the patches was killed' unless @verified
    end

    private

    # In supervisor mode, as in a dry run, plugins leave out some of their calls to the destination.
    def boot
      silent = ServerEngine::DaemonLogger.new(File.open(File::NULL, 'w'), log_level: 'fatal')
      $log = Fluent::Log.new(silent) # rubocop:disable Style/GlobalVars
      Fluent::MessagePackFactory.init
      settings = { 'workers' => @workers.to_s, 'root_dir' => @buffers_dir }
      system = Fluent::Config::Element.new('system', '', settings, [])
      Fluent::Engine.init(Fluent::SystemConfig.new(system), supervisor_mode: true)
      plugins = ENV.fetch('BULKHEAD_PLUGINS_DIR', '/fluentd/plugins')
      Fluent::Plugin.add_plugin_dir(plugins) if Dir.exist?(plugins)
      Fluent::Plugin.new_metrics('local')
      Offline.install
    end

    # Beside the pieces, so that it adds little to the wait. Their verdicts are printed only after it.
    # Other gems take a second to load, so they are left to the main config's check, which every roll awaits.
    def verify_patches
      Patches.verify_fluentd
      Patches.verify_gems if @waiting.any? { |piece| piece.fields['kind'] == 'main' }
      { 'outcome' => 'passed' }
    rescue *ALL_ERRORS => e
      unsupported(e)
    end

    def unsupported(error) = { 'outcome' => 'unsupported', 'message' => Scrubber.new([]).describe(error) }

    def choose_sharing
      @types = @waiting.to_h { |piece| [piece, piece.outline.flat_map { |one| types_in(one) }.uniq] }
      @uses = @types.values.flatten(1).tally
      @sharing = @waiting.select { |piece| may_share?(piece) }.to_set
    end

    def room?
      !@waiting.empty? && @running.size < MOST_AT_ONCE && @running.count { |child| !child.slow? } < WIDTH
    end

    def may_share?(piece)
      return false if piece.trusted? || piece.fields['kind'] == 'main' || TimedStart::SECONDS

      @types[piece].all? { |type| @uses[type] >= COMMON_USES }
    end

    def launch
      return launch_alone(@waiting.shift) unless @sharing.include?(@waiting.first)

      pieces = @waiting.select { |piece| @sharing.include?(piece) }.first(SharedFork::MOST_PIECES)
      @waiting -= pieces
      pieces.each { |piece| prepare(piece) }
      @running << SharedFork.new(pieces, hide: @verdicts) { |piece| verdict_of(piece)['outcome'] == 'passed' }
    end

    def launch_alone(piece)
      prepare(piece)
      @running << Fork.new(piece, hide: @verdicts) { verdict_of(piece) }
    end

    def collect
      ended, @running = @running.partition { |child| child.finished? { |*result| note(*result) } }
      ended.map(&:leftovers).each do |pieces|
        @sharing.delete(pieces.first)
        @waiting.unshift(*pieces)
      end
    end

    def prepare(piece)
      @types[piece].each { |type| preload(*type) if @uses.delete(type).to_i > 2 }
      # Written here, where no two processes can write one file at once.
      # It is the pod that failed if that does.
      @files.lease(piece) if piece.files.values.all?
    end

    def verdict_of(piece)
      return MainRun.new(piece).verdict if piece.fields['kind'] == 'main'

      buffer_path = BufferPath.default(@buffers_dir, "check:#{piece.content_hash}", @workers, 0)
      DryRun.new(piece, @files.dir, buffer_path).verdict
    rescue Unsupported => e
      unsupported(e)
    end

    def types_in(element)
      own = REGISTRIES.key?(element.name) && element['@type'] ? [[element.name, element['@type']]] : []
      own + element.elements.flat_map { |section| types_in(section) }
    end

    # A plugin that many pieces use is loaded before the fork.
    # If that fails, it fails again in each piece's process.
    def preload(section, type)
      registry = Fluent::Plugin.const_get(REGISTRIES.fetch(section))
      registry.lookup(type)
    rescue *ALL_ERRORS, Offline::Reached
      RegistryPatch.forget(registry, type)
    end

    # The check of the patches has no piece. It fails only when a gem crashes or hangs, which is no miss.
    def note(piece, verdict)
      raise Unsupported, verdict['message'] if verdict['outcome'] == 'unsupported'
      return @verified = true unless piece

      @lines << Checker.line(piece, verdict)
    end

    def print_lines
      @verdicts.puts(@lines.shift) until @lines.empty?
      @verdicts.flush
    end
  end
end
