# frozen_string_literal: true

require 'fileutils'

module Bulkhead
  # Keeps a drain and a replica off one volume, with no help from the operator.
  # A drain gives way to a replica. The locks last until the process ends.
  class VolumeLock
    def initialize(buffers_dir)
      folder = FileUtils.mkdir_p(File.join(buffers_dir, 'bulkhead')).first
      @replica, @volume = %w[replica volume].map do |name|
        File.open(File.join(folder, "#{name}.lock"), File::RDWR | File::CREAT, 0o666)
      end
    end

    # For a replica's worker. Yields before it waits for a drain to give way.
    def share
      @replica.flock(File::LOCK_SH)
      return if @volume.flock(File::LOCK_SH | File::LOCK_NB)

      yield
      @volume.flock(File::LOCK_SH)
    end

    # For a drain.
    def taken? = !wanted? && @volume.flock(File::LOCK_EX | File::LOCK_NB) != false

    def wanted?
      return true unless @replica.flock(File::LOCK_EX | File::LOCK_NB)

      @replica.flock(File::LOCK_UN)
      false
    end

    # A drain's Fluentd inherits this, so that the volume stays locked for as long as that runs.
    def file = @volume
  end
end
