# frozen_string_literal: true

require_relative '../disk/buffer_path'
require_relative '../pieces/plugins'
require_relative 'locator'
require_relative 'timed_start'

module Bulkhead
  # Configures each directive of one piece, and starts it only for the strategy StartWithTimeout.
  # Runs in a process that is thrown away.
  class DryRun
    # Stands in for a plugin that went for the network before it had read its buffer section.
    class BufferOnly < Fluent::Plugin::Output
      def write(_chunk) = nil
      def multi_workers_ready? = true
    end

    def initialize(piece, files_dir, buffer_path)
      @piece = piece
      @files_dir = files_dir
      @buffer_path = buffer_path
      @configured = []
    end

    def verdict
      CurrentPiece.from_now_on(@piece)
      @piece.directives(@files_dir).each_with_index { |directive, index| configure(directive, index) }
      TimedStart.within(TimedStart::SECONDS) { start } if TimedStart::SECONDS
      { 'outcome' => 'passed' }
    rescue Unsupported
      raise
    rescue Offline::Reached
      { 'outcome' => 'passed' }
    rescue *ALL_ERRORS => e
      { 'outcome' => 'failed', 'message' => @piece.scrubber.describe(e), 'at' => @locator&.locate(e) }.compact
    end

    # Which labels exist is for the operator to say.
    def label(_name) = PluginRouter.new(self)
    def emit_events(*) = nil
    def emit_error_event(*) = nil
    def thread_died(_error) = nil

    private

    def configure(directive, index)
      Offline.reached = false
      @locator = Locator.new(directive, index)
      router = PluginRouter.new(self)
      plugin = Plugins.create(directive, @piece, "check:#{index}", router)
      router.add_rule(directive.arg.empty? ? '**' : directive.arg, plugin)
      Plugins.point_buffer(plugin, directive, @buffer_path, keep_path: @piece.trusted?) if @piece.output?
      return @configured << [plugin, @locator] if configured?(plugin, directive)

      check_buffer(directive) if plugin.is_a?(Fluent::Plugin::Output) && !plugin.buffer
    end

    def start
      @configured.each do |plugin, locator|
        @locator = locator
        plugin.start
        plugin.after_start
      end
    end

    def configured?(plugin, directive)
      plugin.configure(directive)
      true
    rescue *ALL_ERRORS, Offline::Reached
      raise unless Offline.reached

      false
    end

    def check_buffer(directive)
      plugin = PluginIdPatch.apply(BufferOnly.new)
      plugin.bulkhead_root = @buffer_path.root
      plugin.configure(Fluent::Config::Element.new('match', '**', {}, directive.elements('buffer')))
    end
  end
end
