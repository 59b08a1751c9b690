# frozen_string_literal: true

require 'test_helper'
require 'cgi/escape'
require 'bulkhead/pieces/piece'

class ScrubberTest < Minitest::Test
  SECRET = "pä\"ss #w\\rd/1\nsecond-line"
  ENCODINGS = {
    percent: ->(text) { URI.encode_uri_component(text) },
    lower_percent: ->(text) { text.b.gsub(/[^a-z]/n) { format('%%%02x', _1.ord) } },
    form: ->(text) { URI.encode_www_form_component(text) },
    json: ->(text) { JSON.generate(text) },
    ascii_json: ->(text) { JSON.generate(text, ascii_only: true).gsub('/', '\/') },
    all_json: ->(text) { text.encode('UTF-16BE').unpack('n*').map { format('\u%04X', _1) }.join },
    inspect: :inspect.to_proc,
    dump: :dump.to_proc,
    binary_inspect: ->(text) { text.b.inspect },
    html: ->(text) { CGI.escapeHTML(text).gsub('ä', '&auml;').gsub('/', '&sol;') },
    numeric_html: ->(text) { text.gsub(/[^a-z]/) { format(_1.ord.odd? ? '&#%d;' : '&#x%X;', _1.ord) } },
    base64: ->(text) { [text].pack('m0') },
    url_base64: ->(text) { [text].pack('m0').tr('+/', '-_').delete('=') },
    wrapped_base64: ->(text) { [text].pack('m0').scan(/.{1,12}/).join("\r\n ") }
  }.freeze
  SIGNS = [*'a'..'z', *'A'..'Z', *'0'..'9', *%(ä€😀"'/+&<>?~= \\).chars, '%41', '&lt;', '\n'].freeze

  def test_cuts_every_spelling
    scrubber = Bulkhead::Scrubber.new([SECRET])
    encoded = [URI.encode_www_form_component(SECRET), [SECRET].pack('m0')]
    spellings = [SECRET, SECRET.b, SECRET.lines.last, *encoded]
    quoted = [SECRET.inspect, SECRET.to_json, SECRET.b.inspect]

    assert_equal ['[secret]'], spellings.map { |text| scrubber.scrub(text) }.uniq
    assert_equal ['"[secret]"'], quoted.map { |text| scrubber.scrub(text) }.uniq
  end

  def test_any_two_encodings_on_top_of_each_other_leave_only_their_punctuation
    random = Random.new(13)
    ENCODINGS.to_a.repeated_permutation(2) do |(first, inner), (second, outer)|
      5.times do
        secret = "k#{Array.new(random.rand(3..40)) { SIGNS.sample(random:) }.join}z"
        encode = ->(text) { outer.call(String.new(inner.call(text), encoding: 'UTF-8')) }
        left = scrub([secret], "( #{encode.call(secret)} )")

        assert_includes left, '[secret]', "#{first}, #{second}: #{secret}"
        assert_operator left.size, :<=, "( [secret]#{encode.call('')} )".size, "#{first}, #{second}: #{left}"
      end
    end
  end

  def test_basic_credentials_go_whatever_the_lengths_of_user_and_password
    (0..6).to_a.product([*1..20]) do |user, size|
      password = 'x7?~>Qp/9zLm+4w&Hd2e'[0, size]
      header = "( Basic #{["#{'u' * user}:#{password}"].pack('m0')} )"

      assert_equal '( Basic [secret] )', scrub([password], header), "#{user} #{size}" if user + size > 1
    end
  end

  def test_a_credential_inside_a_value_goes_too
    { 'https://bob:p%40ss@logs.test/in' => "Basic #{['bob:p@ss'].pack('m0')}",
      'https://logs.test/in?token=t0k3n&more=1' => 'Basic t0k3n',
      "Basic #{['bob:hunter2'].pack('m0')}" => 'Basic hunter2',
      %({\n "user": "bob",\n "password": "hunter2",\n "a": 1\n}) => 'Basic hunter2' }.each do |value, text|
      assert_equal 'Basic [secret]', scrub([value], text)
    end
  end

  def test_a_value_that_was_cut_goes
    secret = 'Zq8v-Lw3/Tn6y+Rb1 Kx5m'
    scrubber = Bulkhead::Scrubber.new([secret])
    (4...secret.size).each do |size|
      assert_equal 'got [secret]', scrubber.excerpt("got #{secret[0, size]}")
      assert_equal 'got [secret]... more', scrubber.excerpt("got #{secret[0, size]}... more")
      assert_equal '[secret]', scrubber.excerpt(["bob:#{secret}"].pack('m0')[0, 7 + (size * 4 / 3)])
    end
    assert_equal '([secret]) ([secret])', scrubber.scrub("(#{secret[-8..]}) (#{secret[2, 16]})")
  end

  def test_our_own_cuts_leave_no_start_of_a_value
    scrubber = Bulkhead::Scrubber.new(['Zq8v-Lw3/Tn6y'])
    (1..14).each do |inside|
      refute_includes scrubber.excerpt("#{'.' * (8192 - inside)}Zq8v-Lw3/Tn6y and more"), 'Z'
      refute_includes scrubber.describe(Fluent::ConfigError.new("#{'.' * (600 - inside)}Zq8v-Lw3/Tn6y")), 'Z'
    end
  end

  def test_mounted_files_are_secret_but_their_ordinary_words_are_not
    key = [Random.new(1).bytes(1200)].pack('m')
    files = { 'key' => key, 'patterns' => "LINE %<TIME:timestamp> %<WORD:severity> end\n" }
    fields = { 'files' => files.keys, 'secrets' => [] }
    scrubber = Bulkhead::Piece.new(fields, files.transform_values { [_1].pack('m0') }).scrubber

    assert_equal '"[secret]" ([secret])', scrubber.scrub("#{key.strip.to_json} (#{key.lines[7].strip})")
    assert_equal 'timestamp severity', scrubber.scrub('timestamp severity')
  end

  def test_other_text_stays_as_it_is
    text = 'got 401 from https://other.test/a%20b: {"error":"caf\u00e9 &amp; dXNlcjpvdGhlcg=="}'

    assert_equal text, Bulkhead::Scrubber.new(%w[hunter2 https://logs.test/in/abcdef 7Q]).excerpt(text)
  end

  def test_large_and_repetitive_values_and_answers_cost_little
    noise = [Random.new(2).bytes(750_000)].pack('m0')
    started = Process.clock_gettime(Process::CLOCK_THREAD_CPUTIME_ID)
    values = [noise, 'a' * 1_000_000, "b#{'a' * 14}b", '://' * 10_000, "x\n" * 500_000]
    scrubber = Bulkhead::Scrubber.new(values)
    ['a', 'aaaaaaaaab', '\\', '%25', '&amp;', '"', '...', 'YWFh', 'ab ', noise].each do |unit|
      assert_operator scrubber.excerpt(unit * (10_000_000 / unit.size)).size, :<, 70_000
    end

    assert_operator Process.clock_gettime(Process::CLOCK_THREAD_CPUTIME_ID) - started, :<, 3
  end

  def test_one_value_inside_another_or_inside_the_mask_leaves_nothing_behind
    scrubber = Bulkhead::Scrubber.new(['sec', 'sec-long', ''])

    assert_equal 'a [secret] b [secret]', scrubber.scrub('a sec-long b sec')
  end

  def test_a_description_is_one_short_valid_line_with_no_addresses
    description = Bulkhead::Scrubber.new([]).describe(IOError.new("#{Object.new.inspect}\n\xff#{'x' * 900}"))

    assert_match(/\AIOError: #<Object> \uFFFDx+\z/, description)
    assert_equal 600, description.size
  end

  def test_a_description_is_printable
    error = Fluent::ConfigError.new("a\e[2J\u009B\u007F\u202E\u2066\u2028é")

    assert_equal 'a\u001b[2J\u009b\u007f\u202e\u2066\u2028é', Bulkhead::Scrubber.new([]).describe(error)
  end

  private

  def scrub(secrets, text) = Bulkhead::Scrubber.new(secrets).scrub(text)
end
