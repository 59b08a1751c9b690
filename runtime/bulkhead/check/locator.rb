# frozen_string_literal: true

require_relative '../patches/fluent_config_element'
require_relative '../patches/fluent_section_generator'

module Bulkhead
  # Finds the section and parameter of a directive that an error is about, as `1/regexp:0/pattern`.
  class Locator
    class << self
      # The last parameter that Fluentd read, and the innermost section that it failed to convert.
      attr_accessor :last_read, :failure
    end

    ConfigElementPatch.install
    SectionGeneratorPatch.install

    def initialize(directive, index)
      @root = index.to_s
      @paths = {}.compare_by_identity
      note(directive, @root)
      # Copied now, because plugins add to their configuration.
      @parameters = @paths.flat_map { |element, path| element.map { |key, value| [path, key, value.to_s] } }
    end

    # `within` is the section that is known to have failed, if one is.
    def locate(error, within = nil)
      message = error.message.scrub
      failed, element, last_read = Locator.failure
      return in_section(message, element, last_read) if failed.equal?(error) && @paths.key?(element)

      by_value(message) || by_name(message) || @paths[within] || @root
    end

    private

    def note(element, path)
      @paths[element] = path
      element.elements.group_by(&:name).each do |name, sections|
        sections.each_with_index { |section, index| note(section, "#{path}/#{name}:#{index}") }
      end
    end

    def in_section(message, element, (read_in, key))
      name = message[/\A'(\S+)' parameter is required/, 1]
      name ||= key if read_in.equal?(element) && !message.start_with?("'<")
      [@paths[element], name].compact.join('/')
    end

    def by_value(message)
      quoted = @parameters.select do |_, key, value|
        next message.match?(/\AUnknown \w+ plugin '#{Regexp.escape(value)}'/) if key == '@type'

        core = value[%r{\A/(.*)/[imx]*\z}m, 1] || value
        fixed = core.split(/\$\{|%/).first.to_s
        message.include?("/#{core}/") || (fixed.size > 5 && message.include?(fixed))
      end
      quoted.max_by { |_, _, value| value.size }&.first(2)&.join('/')
    end

    def by_name(message)
      named = @parameters.select { |_, key, _| message.match?(/(?<![\w@])#{Regexp.escape(key)}(?!\w)/) }
      named.first.first(2).join('/') if named.size == 1
    end
  end
end
