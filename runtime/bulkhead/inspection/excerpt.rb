# frozen_string_literal: true

module Bulkhead
  # One record as a watcher may see it: short, and without Secret values.
  class Excerpt
    BYTES = 16 << 10
    VALUE_BYTES = 16

    def initialize(scrubbers)
      @scrubbers = scrubbers
      @room = BYTES
    end

    # Whether some of the record is left out.
    def cut? = @room.negative?

    def of(value)
      @room -= VALUE_BYTES
      case value
      when Hash then within_room(value) { |key, item| [text(key.to_s), of(item)] }.to_h
      when Array then within_room(value) { |item| of(item) }
      when true, false, nil then value
      when Integer, Float then number(value)
      else text(value.to_s)
      end
    end

    # A value that is cut is searched as one whose end is missing.
    def text(whole)
      @room -= [whole.bytesize, Scrubber::EXCERPT_BYTES].min
      @scrubbers.reduce(whole) do |left, scrubber|
        left.bytesize > Scrubber::EXCERPT_BYTES ? scrubber.excerpt(left) : scrubber.scrub(left)
      end
    end

    private

    def within_room(items, &) = items.lazy.take_while { !cut? }.map(&).to_a

    def number(value)
      shown = text(value.to_s)
      shown == value.to_s && value.finite? ? value : shown
    end
  end
end
