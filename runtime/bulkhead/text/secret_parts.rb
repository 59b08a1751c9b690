# frozen_string_literal: true

require_relative 'secret_index'
require_relative 'unescaped'

module Bulkhead
  # What a destination or a plugin may repeat of a Secret's value: all of it, or a credential inside it.
  module SecretParts
    # Only this much of a value is taken apart, into at most so many parts of each kind.
    MOST_BYTES = 32 * 1024
    MOST_PARTS = 64
    DEPTH = 2
    SCHEME = %r{\A\w+://}
    CREDENTIALS = [
      %r{://(?:[^\s/:@]*:)?([^\s/]+)@},
      /(?:token|secret|password|passwd|key|signature)["']?\s{0,4}[:=]\s{0,4}["']?([^\s"'&;]{4,})/i,
      /\A(?:Basic|Bearer|Splunk|Token|ApiKey) (\S+)\z/i,
      # As in `user:password`.
      %r{\A[\w.@-]+:(?!//|\d+\z)(\S{4,})\z}
    ].freeze

    class << self
      # A URL's scheme is left out, or it would be masked in every other URL.
      def values(secret)
        whole = secret.strip
        return [whole] if whole.size > MOST_BYTES

        all = [whole, *decoded_basic(whole)].flat_map { |value| [value, *credentials(value)] }
        all.map { |value| value.sub(SCHEME, '') }.uniq.flat_map { |value| layers(value) }.reject(&:empty?)
      end

      # Longer lines are found as parts of the value.
      def lines(secret)
        lines = secret[0, MOST_BYTES].lines.map(&:strip)
        lines.select { |line| (SecretIndex::EDGE...SecretIndex::MIDDLE).cover?(line.size) }.first(MOST_PARTS)
      end

      private

      def decoded_basic(value) = value[/\ABasic (\S+)\z/i, 1]&.unpack1('m')
      def credentials(value) = CREDENTIALS.flat_map { |form| value.scan(form).flatten.first(MOST_PARTS) }

      # What looks like an escape in a value is undone in the text too, along with the real ones.
      def layers(value, depth = DEPTH)
        layer = Unescaped.of(value) if depth.positive?
        [value, *(layers(layer.bytes, depth - 1) if layer)]
      end
    end
  end
end
