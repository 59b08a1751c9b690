# frozen_string_literal: true

require 'minitest/autorun'
require 'ripper'

# Keeps every change to a class that is not ours in one folder, where it has to say what it relies on.
class PatchFolderTest < Minitest::Test
  RUNTIME = File.expand_path('../../runtime', __dir__)
  SOURCES = Dir.glob('**/*.rb', base: RUNTIME).to_h { [_1, File.read("#{RUNTIME}/#{_1}", encoding: 'UTF-8')] }
  PATCHES, OTHERS = SOURCES.partition { |path, _| path.start_with?('bulkhead/patches/') }.map(&:to_h)
  OURS = SOURCES.values.join.scan(/^  +(?:class|module) (\w+)/).flatten - %w[Plugin]

  MEANS = /(?<![\w:])(?:prepend|extend|include|prepend_features|extend_object|refine|singleton_class|
          define_singleton_method|define_method|alias_method|undef_method|remove_method|const_set|
          remove_const|(?:instance|class|module)_(?:eval|exec)|(?:instance|class)_variable_[gs]et|
          remove_instance_variable|send|__send__|instance_method|TracePoint|_threads)(?![\w?:])/x
  # Classes that are there to be subclassed.
  OPEN = %w[Exception StandardError Fluent::ConfigError ThreadGroup BareOutput Fluent::Plugin::Output
            Fluent::Plugin::Input self].freeze
  ALLOWED = {
    'bulkhead/reliance.rb' => /singleton_class|instance_method/, # It only looks.
    'plugin/out_bulkhead.rb' => /\Amodule Fluent\z/ # Where plugins belong.
  }.freeze

  def test_no_patch_is_outside_the_folder
    found = OTHERS.flat_map do |path, source|
      patches_in(source).reject { |line| ALLOWED[path]&.match?(line) }.map { |line| "#{path}: #{line}" }
    end

    assert_empty found
  end

  def test_each_way_to_patch_is_noticed
    ['Fluent::Log.prepend(Quiet)', 'plugin.extend(Hooks)', 'Socket.include Guard', 'class String',
     'module Fluent', '  class ::Socket', '  class Fluent::Log', '  class Router < Fluent::EventRouter',
     'def plugin.write(_) = nil', 'class << plugin', 'plugin.instance_variable_get(:@retry)',
     'plugin.send(:backup_chunk)', 'input.define_singleton_method(:start) { 1 }',
     'plugin.instance_eval { 1 }', 'Router = Class.new(Fluent::EventRouter)'].each { |line| refute_empty patches_in(line), line }
  end

  def test_each_patch_opens_with_its_reason_and_declares_what_it_relies_on
    PATCHES.each do |path, source|
      assert_match(/\A# frozen_string_literal: true\n\n# \S.*Reliance\.on/m, source, path)
    end
  end

  private

  def patches_in(source)
    words = Ripper.lex(source).map do |_, kind, text|
      %i[on_comment on_tstring_content].include?(kind) ? text.delete("^\n") : text
    end
    words.join.lines.map(&:rstrip).select { |line| patch?(line) }
  end

  def patch?(line)
    receiver = line[/\A\s*(\w+)(?:\.singleton_class)?\.prepend\(\w+\)\z/, 1]
    return false if OURS.include?(receiver) || line.strip == 'extend Forwardable'

    parent = line[/\A\s*class \S+ < ([\w:]+)/, 1] || line[/Class\.new\(([\w:]+)/, 1]
    return true if parent && !(OURS + OPEN).include?(parent)

    MEANS.match?(line) || /\A(class|module) (?!Bulkhead\z)|\b(class|module) \w*::/.match?(line) ||
      /\bdef (?!self\.)@?\w+\.|class << (?!self)/.match?(line)
  end
end
