# frozen_string_literal: true

require 'test_helper'
require 'bulkhead/intake/inbox'

class InboxTest < FolderTest
  def test_a_file_cut_at_any_byte_gives_back_the_batches_before_the_cut
    inbox = open_inbox
    ends = %w[a b c].map { |text| inbox.append('tag', text, 1, false).then { File.size(path) } }
    name = path
    whole = File.binread(name)
    (0..whole.size).each do |size|
      File.binwrite(name, whole[0, size])

      assert_equal %w[a b c].first(ends.count { |at| at <= size }), drain(open_inbox).compact
    end
  end

  def test_a_damaged_byte_costs_at_most_its_own_batch
    inbox = open_inbox
    %w[a b c].each { |text| inbox.append('tag', text, 1, false) }
    name = path
    whole = File.binread(name)
    whole.size.times do |at|
      File.binwrite(name, whole.dup.tap { |bytes| bytes.setbyte(at, bytes.getbyte(at) ^ 0x10) })
      texts = drain(open_inbox)

      assert_equal 3, texts.size + @damaged, "byte #{at}"
      assert_operator texts.compact.size, :>=, 2
    end
  end

  def test_what_was_out_and_not_done_comes_again_after_a_restart
    inbox = open_inbox
    %w[a b c].each { |text| inbox.append('tag', text, 1, false) }
    first, = Array.new(3) { inbox.hand_out }
    inbox.done(first.file.path, first.place.offset)

    assert_equal %w[b c], drain(open_inbox)
  end

  def test_random_work_with_cells_that_end_delivers_everything_in_order
    random = Random.new(14)
    inbox = open_inbox
    sent = []
    done = []
    out = []
    2000.times do |step|
      case random.rand(10)
      when 0..3 then inbox.append('tag', (sent << step.to_s.ljust(random.rand(30_000))).last, 1, false)
      when 4..6 then out.push(*[inbox.hand_out].compact)
      when 7..8 then done << finish(inbox, out.shift) if out.any?
      else out.clear.then { random.rand < 0.5 ? inbox.take_back : inbox = open_inbox }
      end
    end
    inbox.take_back

    assert_equal sent.map(&:to_i), (done + drain(inbox)).map(&:to_i)
    assert_empty(inbox.tidy(0).then { Dir.children(@dir) })
  end

  private

  def paths = Dir.glob("#{@dir}/*.hold")
  def path = paths.first

  def open_inbox
    @damaged = 0
    Bulkhead::Inbox.new(@dir, 'team', 'uid', paths) { |count| @damaged += count }
  end

  # nil for a damaged batch.
  def finish(inbox, out)
    place = [out.file.path, out.place.offset]
    Bulkhead::InboxFile.read(*place)&.last.tap { inbox.done(*place) }
  end

  def drain(inbox)
    Enumerator.produce { inbox.hand_out }.lazy.take_while(&:itself).map { finish(inbox, _1) }.to_a
  end
end
