# frozen_string_literal: true

require 'test_helper'
require 'net/http'
require 'bulkhead/host'
require 'plugin/out_bulkhead'

# The aggregator's side of test/fixtures/formats. test/formats/formats.test.ts has the operator's.
class FormatsTest < FolderTest
  FIXTURES = File.expand_path('../fixtures/formats/v1', __dir__)
  RUNTIME = File.expand_path('../../runtime', __dir__)
  NAMES = JSON.parse(File.read("#{FIXTURES}/names.json"))

  def test_reads_a_shard
    app = pipelines.fetch('flow:team:app')

    assert_equal ['flow', 'team', 'uid-5', false], [app.role, app.namespace, app.uid, app.shared]
    assert_equal [2 << 30, 2000], app.budget.to_h.values_at(:bytes, :files)
    assert_match(/\A@\h{32}\z/, app.label)
    sink = app.slots.fetch('flow:team:app:output:team:sink').piece
    file = sink.files.values.first.unpack1('m')
    assert_equal ['sesame', '[secret]', false], [file, sink.scrubber.scrub('sesame'), sink.trusted?]
    assert_predicate pipelines.fetch('clusterflow:logging:audit').filters.piece, :trusted?
    assert_nil pipelines.fetch('flow:team:invalid').filters
  end

  def test_reads_the_routes_of_a_shard
    app, audit = pipelines.values_at('flow:team:app', 'clusterflow:logging:audit').map(&:route)
    pod = { 'labels' => { 'app' => 'web' }, 'host' => 'a' }
    others = [{ 'host' => 'b' }, { 'labels' => {} }, { 'container_name' => 'proxy' }].map { pod.merge(_1) }

    assert_equal([true, false, false, false], [pod, *others].map { app.takes?('team', _1) })
    assert_equal([false, true], [app, audit].map { _1.takes?('audit-a', pod) })
    refute audit.takes?('other', pod)
  end

  def test_reads_a_takeover_record
    File.binwrite("#{@dir}/#{NAMES['takeoverFile']}", Zlib.gzip(text('takeover.json').sub('/buffers', @dir)))
    chunk = FileUtils.touch("#{FileUtils.mkdir("#{@dir}/own").first}/buffer.b#{'0' * 32}.log")

    found = Bulkhead::FormerBuffers.read(@dir, log).map { |slot, path| [slot, path.chunks] }

    assert_equal [['flow:team:app:output:team:sink', chunk]], found
  end

  def test_reads_a_check_request_and_writes_the_verdicts
    assert_equal text('verdicts.txt').lines, check.lines.sort
  end

  def test_writes_that_the_image_is_unsupported
    older = 'Fluent.const_set(:VERSION, "1.14.6"); Object.const_set(:RUBY_VERSION, "2.7.8")'

    assert_equal text('unsupported.txt'), check(older)
  end

  def test_writes_a_report_on_the_default_port
    expected = JSON.parse(text('report.json'))
    leave_data
    with_fluentd do
      deadline = Bulkhead.now + 60
      sleep 0.1 until (seen = report)['flows'] == expected['flows'] || Bulkhead.now > deadline

      assert_equal expected.transform_values(&:class), seen.transform_values(&:class)
      assert_equal expected.except('epoch', 'cursor'), seen.except('epoch', 'cursor')
    end
  end

  def test_ids_and_paths_are_spelt_as_the_operator_spells_them
    ids = Bulkhead::Ids
    assert_equal NAMES.values_at('globalFiltersId', 'errorsId'), [ids::GLOBAL_FILTERS, ids::ERRORS]
    assert_equal %w[global errors], pipelines.values_at(ids::GLOBAL_FILTERS, ids::ERRORS).map(&:role)
    NAMES['slots'].each { assert_equal _1['output'], ids.output_of(_1['id']).transform_keys(&:to_s) }

    defaults = Fluent::Plugin::BulkheadOutput.new
    assert_equal(NAMES['folders'], NAMES['folders'].to_h do |name, _|
      [name, defaults.public_send("#{name}_dir")]
    end)
    assert_equal NAMES.values_at('tokenPath', 'shardCount'), [defaults.token_path, defaults.shard_count]
    assert_equal NAMES['folders']['files'], Bulkhead::Piece::FILES_FOLDER
  end

  private

  def text(name) = File.read("#{FIXTURES}/#{name}")

  def write_shards
    empty = JSON.generate(JSON.parse(text('shard.json')).merge('fragments' => []))
    (NAMES['shardCount'] - 1).times { File.binwrite(format("#{@dir}/%02d.json.gz", _1), Zlib.gzip(empty)) }
    File.binwrite("#{@dir}/#{NAMES['lastShardFile']}", Zlib.gzip(text('shard.json')))
  end

  def pipelines
    write_shards
    changes = Bulkhead::ShardSet.new(@dir, NAMES['shardCount'], log).changes
    changes.transform_values { |packed| Bulkhead::Pipeline.read(packed, Bulkhead::PieceCache.new) }
  end

  def check(preamble = '')
    File.binwrite("#{@dir}/request", Zlib.gzip(text('check-request.json')))
    script = "#{preamble}; load #{"#{RUNTIME}/check.rb".dump}"
    folders = { 'BULKHEAD_BUFFERS_DIR' => @dir }
    IO.popen([folders, RbConfig.ruby, '-W0', '-rfluent/version', '-e', script, "#{@dir}/request"], &:read)
  end

  # Records of an Output that is gone, and records that have expired, so that the report has every field.
  def leave_data
    owner = { 'namespace' => 'team', 'uid' => 'uid-5', 'flow' => 'flow:team:invalid' }
    account = Bulkhead::Accounts.new.account('team', 'uid-5')
    { 'gone' => { 'slot' => 'flow:team:invalid:output:team:gone' }, 'old' => {} }.each do |name, more|
      folder = Bulkhead::DataFolder.new("#{@dir}/bulkhead/v1/worker0/#{name}", owner.merge(more), account)
      folder.hold.append(Bulkhead::Batch.of('tag', [1], [{}]))
    end
    FileUtils.touch(Dir.glob("#{@dir}/bulkhead/v1/worker0/old/*.hold"), mtime: Time.at(0))
  end

  def with_fluentd
    write_shards
    File.write("#{@dir}/token", 'token')
    File.write("#{@dir}/fluent.conf", <<~CONFIG)
      <system>\nroot_dir #{@dir}\n</system>
      <label @FLUENT_LOG>\n<match **>\n@type null\n</match>\n</label>
      <match **>\n@type bulkhead\nfailing_after 1\ntoken_path #{@dir}/token
      shards_dir #{@dir}\nfiles_dir #{@dir}/files\nbuffers_dir #{@dir}\n</match>
    CONFIG
    arguments = ['--no-supervisor', '-qq', '-c', "#{@dir}/fluent.conf", '-p', "#{RUNTIME}/plugin"]
    # Behind a proxy no Output is probed, so the fixture's address needs no server.
    proxy = { 'https_proxy' => 'http://127.0.0.1:1' }
    pid = spawn(proxy, RbConfig.ruby, Gem.bin_path('fluentd', 'fluentd'), *arguments)
    yield
  ensure
    Process.kill(:KILL, pid).then { Process.wait(pid) } if pid
  end

  def report
    url = URI("http://127.0.0.1:#{NAMES['reportPort']}/report")
    response = Net::HTTP.get_response(url, NAMES['tokenHeader'] => 'token')
    response.code == '200' ? JSON.parse(response.body) : {}
  rescue Errno::ECONNREFUSED
    {}
  end
end
