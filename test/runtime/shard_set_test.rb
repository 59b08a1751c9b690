# frozen_string_literal: true

require 'test_helper'
require 'bulkhead/shard_set'

class ShardSetTest < FolderTest
  def setup
    super
    @shards = Bulkhead::ShardSet.new(@dir, 2, log)
    write(0, { 'a' => 'one' })
  end

  def test_says_nothing_until_every_shard_has_loaded
    assert_empty changes
    write(1, { 'b' => 'one' })

    assert_equal({ 'a' => 'one', 'b' => 'one' }, changes)
  end

  def test_names_only_what_changed
    load_all
    write(0, { 'a' => 'one', 'b' => 'one' })

    assert_equal({ 'b' => 'one' }, changes)
    write(0, { 'b' => 'two' })

    assert_equal({ 'a' => nil, 'b' => 'two' }, changes)
  end

  def test_a_shard_that_is_missing_broken_or_too_new_keeps_its_content
    load_all
    texts = ['{"secret', '[]', '{"version":1}', '{"version":2,"fragments":[]}']
    ['', 'text', *texts.map { |text| Zlib.gzip(text) }].each do |bytes|
      File.binwrite(path(0), bytes)

      assert_empty changes
    end
    File.delete(path(0))

    assert_empty changes
    assert_predicate @shards, :complete?
  end

  def test_a_pipeline_that_moves_runs_until_it_appears_in_its_new_shard
    load_all
    write(0, {}, 'movedTo' => { 'a' => 1 })

    assert_empty changes
    write(1, { 'a' => 'two' }, 'movedFrom' => { 'a' => 0 })

    assert_equal({ 'a' => 'two' }, changes)
    write(1, {})

    assert_equal({ 'a' => nil }, changes)
  end

  def test_the_copy_that_stays_behind_is_the_older_one
    load_all
    write(1, { 'a' => 'two' }, 'movedFrom' => { 'a' => 0 })

    assert_equal({ 'a' => 'two' }, changes)
    write(0, { 'a' => 'one', 'b' => 'one' })

    assert_equal({ 'b' => 'one' }, changes)
  end

  private

  def path(index) = File.join(@dir, "0#{index}.json.gz")
  def changes = @shards.changes.transform_values { |pipeline| pipeline&.content_hash }
  def load_all = write(1, {}).then { changes }

  def write(index, hashes, more = {})
    pipelines = hashes.map { |id, hash| { id:, hash: } }
    shard = { 'version' => 1, 'fragments' => pipelines, 'files' => {}, 'movedTo' => {}, 'movedFrom' => {} }
    shard.merge!(more)
    File.binwrite("#{path(index)}.new", Zlib.gzip(JSON.generate(shard)))
    File.rename("#{path(index)}.new", path(index))
  end
end
