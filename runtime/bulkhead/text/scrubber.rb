# frozen_string_literal: true

require_relative 'printable'
require_relative 'secret_index'
require_relative 'secret_parts'
require_relative 'unescaped'

module Bulkhead
  # Cuts one piece's Secret values out of text. It decodes the text layer by layer and looks for the values in
  # each, so encodings may be mixed and nested.
  class Scrubber
    MASK = '[secret]'
    MESSAGE_LIMIT = 600
    EXCERPT_BYTES = 8192
    # Read beyond an excerpt's end, to know a value that starts just before it.
    MARGIN_BYTES = 512
    DEPTH = 5
    BASE64 = %r{[\w+/-]{3,}={0,2}}n
    # Nearly any word decodes to something that has a shorter value in it.
    LEAST_IN_BASE64 = 3

    def initialize(secrets)
      secrets = secrets.map(&:b).uniq
      @values = secrets.flat_map { |secret| SecretParts.values(secret) }.uniq
      @least = [SecretIndex::STUB, *@values.map(&:size)].min
      @index = SecretIndex.new(@values, secrets.flat_map { |secret| SecretParts.lines(secret) })
    end

    # All of a text, such as a record's field.
    def scrub(text) = masked(text.b, find(text.b, DEPTH, cut: false))

    # The start of a message, which a destination or a plugin may have cut already.
    def excerpt(text)
      bytes = text.byteslice(0, EXCERPT_BYTES + MARGIN_BYTES).b
      kept = masked(bytes[0, EXCERPT_BYTES], find(bytes, DEPTH, cut: true))
      bytes.size > EXCERPT_BYTES ? "#{kept}…" : kept
    end

    # One short line that stays the same while the cause does.
    def describe(error)
      text = excerpt(error.is_a?(Fluent::ConfigError) ? error.message : "#{error.class}: #{error.message}")
      Printable.escape(text.gsub(/:0x\h{8,}/, '').gsub(/\s+/, ' ').strip)[0, MESSAGE_LIMIT]
    end

    private

    def masked(bytes, ranges)
      kept = String.new
      done = nil
      ranges.select { |range| range.begin < bytes.size }.sort_by(&:begin).each do |range|
        kept << bytes[done...range.begin] << MASK unless done && range.begin <= done
        done = [done, range.end].compact.max
      end
      (kept << bytes[done..].to_s).force_encoding(Encoding::UTF_8).scrub
    end

    # Base64 comes last, when no escape or line break interrupts it any more.
    def find(bytes, depth, cut:)
      return [] if @values.empty? || bytes.size < @least

      found = @index.find(bytes, cut:)
      return found if depth.zero?

      layer = Unescaped.of(bytes) or return found + base64_words(bytes, depth - 1)
      found + find(layer.bytes, depth - 1, cut:).map { |range| layer.source_of(range) }
    end

    # The whole word goes, since the characters at a value's ends have bits of it too.
    def base64_words(bytes, depth)
      found = []
      bytes.scan(BASE64) do |word|
        range = Range.new(*Regexp.last_match.byteoffset(0), true)
        digits = word.tr('-_', '+/')
        found << range if (0..3).any? { |skip| secret_in?(digits[skip..].unpack1('m'), depth) }
      end
      found
    end

    # Only what decodes to text is decoded further. The rest was no base64, or was read out of step.
    def secret_in?(decoded, depth)
      is_text = decoded.count(' -~') * 4 > decoded.size * 3
      find(decoded, is_text ? depth : 0, cut: true).any? do |range|
        range.size >= LEAST_IN_BASE64 || password?(decoded, range)
      end
    end

    def password?(decoded, range)
      range.end == decoded.size && (range.begin.zero? || decoded[range.begin - 1] == ':')
    end
  end
end
