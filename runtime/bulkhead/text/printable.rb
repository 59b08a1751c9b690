# frozen_string_literal: true

module Bulkhead
  # Spells out what could move a cursor, start a line or turn text around, as src/base/printable.ts does.
  module Printable
    UNPRINTABLE = /[\p{Cc}\u061C\u200E\u200F\u2028-\u202E\u2066-\u2069]/

    # Valid UTF-8, with JSON's escapes. The characters in `keep` stay.
    def self.escape(text, keep: '')
      return text if text.ascii_only? && !UNPRINTABLE.match?(text)

      valid = String.new(text, encoding: Encoding::UTF_8).scrub do |bytes|
        bytes.each_byte.map { |byte| format('\x%02X', byte) }.join
      end
      valid.gsub(UNPRINTABLE) { |char| keep.include?(char) ? char : format('\u%04x', char.ord) }
    end
  end
end
