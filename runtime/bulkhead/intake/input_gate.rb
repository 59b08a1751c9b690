# frozen_string_literal: true

require 'digest'
require 'ipaddr'
require 'json'
require 'zlib'

module Bulkhead
  # Who may write in a namespace's name, as the operator's file says. Without one, anybody may.
  class InputGate
    FILE = 'input.json.gz'
    Rules = Data.define(:state, :digest, :networks)
    NONE = Rules.new('pending', nil, [])

    def initialize(dir, log)
      @path = File.join(dir, FILE)
      @log = log
      @rules = NONE
    end

    def closed? = @rules.state == 'closed'
    def admits?(origin) = !closed? || lets_in?(origin)

    # By the administrator's will, and not merely because the input is yet to be closed.
    def lets_in?(origin)
      rules = @rules
      return true if rules.state == 'open' || rules.digest == origin.digest

      address = origin.address or return false
      rules.networks.any? { |network| network.include?(address) }
    end

    def refresh
      bytes = read
      return if bytes == @bytes

      @bytes = bytes
      take(bytes ? parse(bytes) : NONE)
    rescue StandardError => e
      @log.warn('the rules of the input cannot be read, and stay as they were', cause: e.class.name)
    end

    private

    # A read can miss the file while the kubelet swaps the folder.
    def read(tries = 2)
      File.binread(@path)
    rescue Errno::ENOENT
      read(tries - 1) if tries > 1
    end

    def parse(bytes)
      fields = JSON.parse(Zlib.gunzip(bytes))
      raise RangeError unless fields['version'] == 1

      networks = fields.fetch('trustedSenders').filter_map { |text| network(text) }
      Rules.new(fields.fetch('state'), Digest::SHA256.hexdigest(fields.fetch('key')), networks)
    end

    def take(rules)
      was_closed = closed?
      @rules = rules
      @log.info("the input is #{closed? ? 'closed' : 'open'}") unless closed? == was_closed
    end

    def network(text)
      IPAddr.new(text).native
    rescue IPAddr::Error
      @log.warn('a trusted sender is no address or range', sender: text)
      nil
    end
  end
end
