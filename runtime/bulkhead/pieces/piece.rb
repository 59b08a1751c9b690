# frozen_string_literal: true

require_relative '../patches/fluent_v1_parser'
require_relative '../text/scrubber'

module Bulkhead
  # A Flow's filters or one Output, as the operator wrote it.
  class Piece
    FILES_FOLDER = '/fluentd/secret'

    attr_reader :fields, :files
    # Whether it has started once in this process.
    attr_accessor :proven
    # Shared by the slots that wait for its first start.
    attr_accessor :trial
    # What its plugin takes for the whole process's AWS settings.
    attr_accessor :aws_config

    def initialize(fields, files = {})
      @fields = fields
      @files = fields.fetch('files').to_h { |name| [name, files[name]] }
    end

    def content_hash = fields.fetch('hash')
    def output? = fields.fetch('kind') == 'output'
    def trusted? = fields['trusted'] == true
    def confined_to = fields['confinedTo']
    def blank? = fields.fetch('config').empty?
    def confidential? = !(files.empty? && fields.fetch('secrets').empty?)
    def scrubber = @scrubber ||= Scrubber.new(fields.fetch('secrets') + file_contents)

    # Parsed anew each time, because plugins edit their configuration.
    def directives(files_dir)
      root = PieceParser.read(fields.fetch('config'), (Kernel.binding if trusted?))
      check_shape(root.elements)
      root.elements.each { |directive| relocate_files(directive, files_dir) }
    end

    # Equal for two Outputs that can read each other's chunks.
    def chunk_format
      @chunk_format ||= begin
        match = outline.first || {}
        buffer = match.empty? ? {} : match.elements(name: 'buffer').first || {}
        compression = [buffer['compress'], (match['compress'] if match['@type'] == 'forward')]
        [match['@type'], compression.find { |name| name && name != 'text' }].compact.join('+')
      end
    end

    # The directives with nothing evaluated, or none when the text does not parse.
    def outline
      PieceParser::Inert.read(fields.fetch('config')).elements
    rescue *ALL_ERRORS
      []
    end

    private

    def file_contents = files.values.compact.map { |content| content.unpack1('m') }

    def check_shape(directives)
      names = directives.map(&:name)
      return if output? ? names == ['match'] : (names - %w[filter match]).empty?

      raise Fluent::ConfigError, output? ? 'an Output is one <match>' : 'expected <filter> or <match>'
    end

    def relocate_files(element, files_dir)
      files.each_key do |name|
        element.transform_values! do |value|
          value.is_a?(String) ? value.gsub("#{FILES_FOLDER}/#{name}") { File.join(files_dir, name) } : value
        end
      end
      element.elements.each { |section| relocate_files(section, files_dir) }
    end
  end

  # A piece with the labels that it can reach.
  Stage = Data.define(:piece, :labels)
end
