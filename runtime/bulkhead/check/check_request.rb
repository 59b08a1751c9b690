# frozen_string_literal: true

require 'json'
require 'zlib'

module Bulkhead
  # What the checker is asked: to try `jobs`, or to forget every piece that is not among the `wanted` hashes.
  CheckRequest = Data.define(:jobs, :wanted) do
    def self.read(path)
      parse(Zlib.gunzip(File.binread(path)))
    rescue SystemCallError, Zlib::Error, JSON::ParserError => e
      abort "#{path}: the request could not be checked (#{e.is_a?(SystemCallError) ? e.message : e.class})"
    end

    def self.parse(text)
      fields = JSON.parse(text.force_encoding(Encoding::UTF_8))
      version = fields['version']
      abort "request version #{version.inspect} is not supported" unless version == 1

      jobs = fields.fetch('pieces', []).map do |piece|
        CheckJob.new(piece, fields.fetch('files').slice(*piece.fetch('files')), fields.fetch('workers'))
      end
      new(jobs, fields['wanted'])
    end
  end

  # The work of one fork. With no piece it checks the patches: Fluentd's, or with `gems` the plugins' too.
  class CheckJob
    def self.of_patches(gems:) = new(nil, {}, 1, gems)

    def initialize(piece, files, workers, gems = nil)
      @fields = { piece:, files:, workers:, gems: }
      @piece = piece || {}
    end

    def content_hash = @piece['hash']
    def patches? = @piece.empty?
    def main? = @piece['kind'] == 'main'
    def runs_own_code? = @piece['trusted'] == true
    def to_json(*) = @fields.to_json(*)

    # A signal may have come from another piece's code. So it counts only when it comes again
    # with no such code about.
    def set_apart = @apart = true
    def apart? = @apart
    def avoids?(other) = apart? && other.runs_own_code?
  end
end
