# frozen_string_literal: true

require_relative '../disk/damaged_files'
require_relative '../disk/inbox_file'

module Bulkhead
  # One namespace's records between their acknowledgement and their turn in a cell.
  # A batch is out from when a cell is given it until the cell has put it into buffers or holds.
  class Inbox
    FILE_BYTES = 4 << 20
    # A file that has been read to its end stays for this long, in case more comes.
    LINGER = 1
    Out = Data.define(:file, :place)

    # What waits, the batches that are out included.
    attr_reader :bytes, :bytes_out

    # The block hears of damaged records.
    def initialize(dir, namespace, uid, paths = [], &on_damaged)
      @new_file = -> { InboxFile.create(dir, namespace, uid) }
      @on_damaged = on_damaged
      @files = paths.map { |path| InboxFile.load(path) }
      @bytes = @files.sum(&:waiting)
      take_back
    end

    def empty? = bytes.zero?
    def files = @files.size
    def all_files = @files.dup
    def out = @out.size

    def damaged(path, count)
      DamagedFiles.set_aside(path)
      @on_damaged.call(count)
    end

    def append(*batch, file_bytes: FILE_BYTES)
      @files << (@open = @new_file.call) unless @open && @open.size < file_bytes
      before = @open.waiting
      @open.append(*batch)
      @bytes += @open.waiting - before
      @written_at = Bulkhead.now
    end

    # The next batch that is not out, or nil.
    def hand_out
      while (file = @files[@index])
        place = next_place(file)
        return Out.new(file, place).tap { |out| note_out(out) } if place
        return if file.equal?(@files.last)

        @index += 1
        @offset = nil
      end
    end

    # Returns the batch's place, unless it has been discarded meanwhile.
    def done(path, offset)
      first = @out.first
      return unless first && first.file.path == path && first.place.offset == offset

      @bytes_out -= @out.shift.place.size
      settle
      first.place
    end

    # The batches that are out will be handed out again.
    def take_back
      @out = []
      @bytes_out = @index = 0
      @offset = nil
    end

    # When the oldest waiting batch arrived, in Unix seconds.
    def oldest
      return @out.first.place.time unless @out.empty?

      @files.find { |file| file.waiting.positive? }&.then { |file| file.place_from(file.cursor)&.time }
    end

    def tidy(linger = LINGER)
      settle
      discard_oldest while empty? && files.positive? && (@open.nil? || Bulkhead.now - @written_at >= linger)
    end

    # These return the number of records.
    def discard(before: Float::INFINITY)
      records = 0
      records += discard_oldest while files.positive? && written_at(@files.first) < before
      records
    end

    def discard_oldest
      file = @files.shift or return 0
      @open = nil if file.equal?(@open)
      @bytes -= file.waiting
      @out.reject! { |out| out.file.equal?(file) }
      @bytes_out = @out.sum { |out| out.place.size }
      @index.zero? ? @offset = nil : @index -= 1
      file.discard
    end

    private

    def written_at(file) = File.exist?(file.path) ? File.mtime(file.path).to_f : 0

    # A damaged header does not say how many records it had, so it counts as one.
    def next_place(file)
      offset = @offset || file.cursor
      return if offset >= file.size

      place = file.place_from(offset)
      damaged(file.path, 1) unless place&.offset == offset
      @offset = place ? place.ends : file.size
      place
    end

    def note_out(out)
      @out << out
      @bytes_out += out.place.size
    end

    # Moves the cursor up to the first batch that is out, or else to the next.
    def settle
      file, offset = @out.empty? ? [@files[@index], @offset] : [@out.first.file, @out.first.place.offset]
      until @files.first.equal?(file)
        move(@files.first, @files.first.size)
        discard_oldest
      end
      move(file, offset) if offset
    end

    def move(file, offset)
      before = file.waiting
      file.move_cursor(offset) unless offset == file.cursor
      @bytes -= before - file.waiting
    end
  end
end
