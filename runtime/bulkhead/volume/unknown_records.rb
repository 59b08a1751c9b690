# frozen_string_literal: true

require_relative '../disk/unknown_folder'

module Bulkhead
  # What unknown senders have written, as it lies on a volume where no intake runs.
  class UnknownRecords
    # As long as a replica keeps them. Without an end, one stray line would keep a volume for ever.
    KEPT_SECONDS = 72 * 3600
    Held = Data.define(:address, :digest, :bytes, :expired)

    def initialize(root)
      @all = UnknownFolder.files(File.join(root, UnknownFolder::PATH)).flat_map do |(name, digest), paths|
        paths.filter_map { |path| held_in(path, UnknownFolder.address_of(name), digest) }
      end
    end

    def deliverable?(gate) = @all.any? { |held| gate.lets_in?(held) }

    # Those that may yet be let in.
    def waiting = @all.reject(&:expired)

    private

    def held_in(path, address, digest)
      bytes = InboxFile.load(path).waiting
      Held.new(address, digest, bytes, Time.now - File.mtime(path) > KEPT_SECONDS) if bytes.positive?
    rescue Errno::ENOENT
      nil
    end
  end
end
