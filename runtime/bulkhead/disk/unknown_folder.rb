# frozen_string_literal: true

require 'ipaddr'
require_relative 'inbox_file'

module Bulkhead
  # Where the records of unknown senders wait: inbox files that have an address in the place of a namespace,
  # and a key's digest in that of a uid.
  module UnknownFolder
    PATH = 'bulkhead/unknown'
    NAME = /\A(?:\h{8}|\h{32}|)\z/

    class << self
      def name_of(address) = address ? address.hton.unpack1('H*') : ''
      def address_of(name) = (IPAddr.new_ntoh([name].pack('H*')) unless name.empty?)

      # Paths by name and digest, oldest first.
      def files(dir)
        found = Dir.glob('*.hold', File::FNM_DOTMATCH, base: dir).filter_map { InboxFile::NAME.match(_1) }
        found.select { |match| NAME.match?(match[:namespace]) }.sort_by { |match| match[:stem] }
             .group_by { |match| match.values_at(:namespace, :uid) }
             .transform_values { |own| own.map { |match| File.join(dir, match.string) } }
      end
    end
  end
end
