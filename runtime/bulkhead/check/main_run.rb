# frozen_string_literal: true

require 'stringio'
require 'tmpdir'
require_relative 'locator'
require_relative 'timed_start'

module Bulkhead
  # Takes a main config and its arguments through Fluentd's own command, as far as a pod's first worker
  # would get, but with no Flows. Runs in a process that is thrown away.
  class MainRun
    START_SECONDS = 15

    class << self
      attr_accessor :current
    end

    def initialize(piece)
      @piece = piece
      MainRun.current = self
    end

    def verdict
      Offline.listening = true
      config, system = load_command
      configure(config, system)
      start if start? && !@incomplete
      { 'outcome' => 'passed' }
    rescue Unsupported
      raise
    rescue Offline::Reached
      { 'outcome' => 'passed' }
    rescue *ALL_ERRORS => e
      at = @at || @locator&.locate(e, @directive)
      { 'outcome' => 'failed', 'message' => @piece.scrubber.describe(e), 'at' => at }.compact
    end

    def during(directive)
      Offline.reached = false
      @directive = directive
      yield.tap { @directive = nil }
    rescue *ALL_ERRORS, Offline::Reached
      raise unless Offline.reached

      @incomplete = true
    end

    private

    def start? = @piece.fields.fetch('start')

    def load_command
      prepare_command
      @at = 'arguments'
      $stdout = StringIO.new
      catch(:loaded) { load 'fluent/command/fluentd.rb' }
    rescue SystemExit
      raise Fluent::ConfigError, $stdout.string[/^error: (.*)/, 1] || 'an argument ends Fluentd at once'
    end

    def prepare_command
      require_relative '../patches/fluent_agent'
      require_relative '../patches/fluent_supervisor'
      SupervisorPatch.on_configure = -> { @at = nil }
      SupervisorPatch.instead = lambda { |fluentd|
        throw :loaded, fluentd.tap(&:bulkhead_share_sockets).bulkhead_configuration
      }
      folder = ENV['SERVERENGINE_SOCKETMANAGER_SOCK_DIR'] = Dir.mktmpdir
      ENV['FLUENTD_DISABLE_BUNDLER_INJECTION'] = '1'
      File.write("#{folder}/fluent.conf", @piece.fields.fetch('config'))
      ARGV.replace(['-c', "#{folder}/fluent.conf", *@piece.fields.fetch('args')])
    end

    def configure(config, system)
      @locator = Locator.new(config, 'main')
      FileUtils.mkdir_p(system.root_dir) if system.root_dir
      # The host would wait for its shards.
      matches = [config, *config.elements('label')].flat_map { |parent| parent.elements('match') }
      matches.select { |match| match.key?('shards_dir') }.each { |host| host['@type'] = 'null' }
      Fluent::Engine.init(system, supervisor_mode: !start?)
      Fluent::Engine.run_configure(config)
    end

    def start
      require_relative '../patches/fluent_forward_input'
      require_relative '../patches/fluent_input'
      root = Fluent::Engine.root_agent
      root.inputs.each { |input| InputPatch.apply(input) }
      TimedStart.within(TimedStart::SECONDS || START_SECONDS) { root.start }
    end
  end
end
