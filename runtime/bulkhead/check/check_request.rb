# frozen_string_literal: true

require 'json'
require 'zlib'
require_relative '../pieces/piece'

module Bulkhead
  # The pieces that the operator asks one check pod about.
  CheckRequest = Data.define(:workers, :pieces) do
    def self.read(path)
      fields = JSON.parse(Zlib.gunzip(File.binread(path)).force_encoding(Encoding::UTF_8))
      version = fields['version']
      abort "#{path}: request version #{version.inspect} is not supported" unless version == 1

      new(fields.fetch('workers'), fields.fetch('pieces').map { |one| Piece.new(one, fields.fetch('files')) })
    end
  end
end
