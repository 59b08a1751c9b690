# frozen_string_literal: true

require 'test_helper'
require 'alteration'
require 'securerandom'
require 'zlib'

# Takes away each thing that a patch relies on, in a process of its own, and runs the real checker there.
class ReliancesTest < FolderTest
  RUNTIME = File.expand_path('../../runtime', __dir__)
  # Only the check of a main config patches these.
  MAIN_ONLY = %w[Fluent::Agent Fluent::Plugin::Input Fluent::Supervisor].freeze
  # These set their variables as they connect, which no check does.
  CONNECTING = /Cloudwatch|RabbitMQ/
  # Its sample is a whole plugin, so it can be the first to need what another patch declares.
  SAMPLE_FAILS = 'Fluent::Plugin::FileOutput cannot be tried out'
  BEHAVIOURS = {
    'name its files <prefix>.<b or q><id>.<suffix>' => lambda do |chunks|
      chunks.define_singleton_method(:generate_queued_chunk_path) { |path, _id| "#{path}.queued" }
    end,
    'print through write' => ->(io) { io.define_method(:puts) { |line = ''| syswrite("#{line}\n") } }
  }.freeze

  # Short, since Fluentd puts a Unix socket in it.
  def setup = Dir.mkdir(@dir = File.join(Dir.tmpdir, SecureRandom.hex(4)))

  # What the block prints or raises, in a child process.
  def self.printed
    IO.popen('-') do |child|
      next child.read if child

      $VERBOSE = nil
      yield
    rescue Exception => e # rubocop:disable Lint/RescueException
      puts e.respond_to?(:line) ? e.line : e.full_message
    ensure
      $stdout.flush.then { exit!(0) } unless child
    end
  end

  # Loaded once for all children. The patches are not, since they check as they load.
  %w[resolv fluent/supervisor fluent/plugin/buf_file fluent/plugin/buf_memory fluent/plugin/in_forward
     fluent/plugin/in_monitor_agent fluent/plugin/out_prometheus fluent/plugin/filter_prometheus
     fluent/plugin/prometheus_metrics net/http].each { |feature| require feature }
  require "#{RUNTIME}/bulkhead/patches"
  ABSENT = Bulkhead::Patches.without_gem
  DECLARED, OF_GEMS = JSON.parse(printed do
    files = Dir.children("#{RUNTIME}/bulkhead/patches").map { |file| File.basename(file, '.rb') } - ABSENT
    early, all = [files - Bulkhead::Patches::FOR_GEMS, files].map do |some|
      some.each { |file| require "#{RUNTIME}/bulkhead/patches/#{file}" }
      Bulkhead::Reliance.all.dup
    end
    puts JSON.generate([all.map { |one| [one.name, one.needs, one.from] }, (all - early).map(&:name)])
  end)
  DECLARED.filter_map(&:last).each { |feature| require feature }

  def self.miss(name, message, &alter)
    title = "test_#{name} #{message}"
    return if method_defined?(title)

    define_method(title) do
      assert_match(/\Abulkhead-unsupported [^\n]*: #{Regexp.union("#{name} #{message}", SAMPLE_FAILS)}.*\n\z/,
                   outcome(name) { alter.call(Object.const_get(name)) })
    end
  end

  DECLARED.each do |name, needs|
    { 'method' => %w[rename_method add_parameter],
      'class method' => %w[rename_class_method add_class_parameter] }.each do |kind, (rename, add)|
      needs.fetch("#{kind.tr(' ', '_')}s").each do |signature|
        method = signature[/\A[^(]+/]
        miss(name, "has no #{kind} #{method}") { Alteration.public_send(rename, _1, method) }
        next if signature == method

        miss(name, "has the #{kind} #{method}(_added") { Alteration.public_send(add, _1, method) }
      end
    end
    needs['constants'].each do |one|
      miss(name, "has no constant #{one}") { Alteration.remove_constant(_1, one) }
    end
    (CONNECTING.match?(name) ? [] : needs['variables']).each do |one|
      miss(name, "has no instance variable #{one}") { Alteration.rename_variable(_1, one) }
    end
    needs['behaviour'].each_key { |what| miss(name, "does not #{what}", &BEHAVIOURS.fetch(what)) }
  end
  miss('Fluent::Plugin::FileBuffer', 'is not defined') { Alteration.remove_constant(Fluent::Plugin, :FileBuffer) }

  def test_an_image_with_nothing_missing_gets_its_verdicts
    %w[filters main].each do |kind|
      assert_equal(%(bulkhead-verdict {"hash":"one","outcome":"passed"}\n), self.class.printed do
        check(kind)
      end)
    end
  end

  def test_a_wrapper_around_a_method_is_no_miss
    printed = self.class.printed do
      Fluent::Plugin::Output.prepend(Module.new { def backup_chunk(...) = super.itself })
      check('filters')
    end

    assert_match(/\Abulkhead-verdict /, printed)
  end

  private

  def outcome(name)
    self.class.printed do
      yield
      check(MAIN_ONLY.include?(name) || OF_GEMS.include?(name) ? 'main' : 'filters')
    end
  end

  def check(kind)
    config = kind == 'main' ? "<source>\n@type forward\nbind 127.0.0.1\nport 0\n</source>\n" : ''
    piece = { hash: 'one', kind:, config:, files: [], secrets: [], trusted: true, args: [], start: true }
    File.binwrite("#{@dir}/request",
                  Zlib.gzip(JSON.generate(version: 1, workers: 1, pieces: [piece], files: {})))
    ENV.update('TMPDIR' => @dir, 'BULKHEAD_BUFFERS_DIR' => @dir)
    ARGV.replace(["#{@dir}/request"])
    load "#{RUNTIME}/check.rb"
  end
end
