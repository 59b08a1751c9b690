# frozen_string_literal: true

require 'digest'
require 'ipaddr'

module Bulkhead
  # Where one forward message comes from, and which key it has at the end of its tag.
  # The tag is the one part that comes before the records, and that every sender can set.
  class Origin
    KEY = /\.bulkhead-key-\h{32}/n

    # Of the message that this thread is at. Records of any other input have no address and no key.
    def self.current = Thread.current[:bulkhead_origin] || new(nil, nil)

    # `tag` is without the key, right or wrong. `digest` is the key's SHA-256, or empty.
    attr_reader :tag, :digest

    def initialize(connection, tag)
      @connection = connection
      at = tag.b.rindex(KEY) if tag.is_a?(String)
      @tag = at ? tag.byteslice(0, at) : tag
      @digest = at ? Digest::SHA256.hexdigest(tag.byteslice((at + 1)..)) : ''
    end

    # An IPAddr, or nil.
    def address
      IPAddr.new(@connection.remote_addr.to_s.sub(/%.*/, '')).native if @connection
    rescue IPAddr::Error
      nil
    end

    def as_current
      Thread.current[:bulkhead_origin] = self
      yield
    ensure
      Thread.current[:bulkhead_origin] = nil
    end
  end
end
