# frozen_string_literal: true

module Bulkhead
  # Finds values in bytes, whole or in part, in a time that does not depend on the size of the values.
  class SecretIndex
    # This much of a value's start or end gives it away. A shorter value counts only as a whole.
    EDGE = 8
    # The same for any other part. Less would take ordinary words for parts of a mounted file.
    MIDDLE = 2 * EDGE
    # The same for a start that the text was cut after.
    STUB = 4
    CUT = /\.\.\.|\xE2\x80\xA6|"?\z/n
    # A value over 32 KiB is indexed more thinly, so only longer parts of its middle are found.
    MOST_KEYS = 4096
    MOST_PLACES = 4

    # `words` count only as a whole.
    def initialize(values, words)
      short, long = values.map { |value| fold(value) }.uniq.partition { |value| value.size < EDGE }
      @words = Regexp.union([*short, *words.map { |word| fold(word) }].sort_by { |word| -word.size })
      @stubs = (short + long).flat_map { |value| (STUB...EDGE).map { |size| value[0, size] } }.to_set
      @places = {}
      long.each { |value| add(value) }
    end

    # Ranges of `bytes`, which may overlap. `cut` says that the text may have been shortened.
    def find(bytes, cut:)
      text = fold(bytes)
      found = parts(text)
      text.scan(@words) { found << Range.new(*Regexp.last_match.byteoffset(0), true) }
      text.scan(CUT) { found.concat(stubs(text, Regexp.last_match.byteoffset(0).first)) } if cut
      found
    end

    private

    # A form has `+` for a space.
    def fold(bytes) = bytes.tr('+', ' ')

    def add(value)
      last = value.size - EDGE
      [0, last, *0.step(last, [EDGE, value.size / MOST_KEYS].max)].uniq.each do |offset|
        places = @places[value[offset, EDGE]] ||= []
        places << [value, offset] if places.size < MOST_PLACES
      end
    end

    def stubs(text, finish)
      starts = [finish - EDGE + 1, 0].max..(finish - STUB)
      starts.map { |start| start...finish }.select { |range| @stubs.include?(text[range]) }
    end

    def parts(text)
      found = []
      at = floor = 0
      while at <= text.size - EDGE
        ranges = @places[text.byteslice(at, EDGE)]&.filter_map { |place| part(text, at, floor, *place) }
        next at += 1 if ranges.nil? || ranges.empty?

        found.concat(ranges)
        at = ranges.map(&:end).max - EDGE + 1
        floor = [at - MIDDLE, 0].max
      end
      found
    end

    # Widens a hit for as long as the text and the value agree, but not back beyond `floor`.
    def part(text, at, floor, value, offset)
      shift = offset - at
      start = at
      finish = at + EDGE
      least = [floor, -shift].max
      most = [text.size, value.size - shift].min
      start -= 1 while start > least && text.getbyte(start - 1) == value.getbyte(start - 1 + shift)
      finish += 1 while finish < most && text.getbyte(finish) == value.getbyte(finish + shift)
      start...finish if finish - start >= MIDDLE || start == -shift || finish + shift == value.size
    end
  end
end
