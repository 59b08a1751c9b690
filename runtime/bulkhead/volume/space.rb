# frozen_string_literal: true

module Bulkhead
  # The size and use of the file system that a folder is on, in bytes.
  VolumeSpace = Data.define(:device, :total, :used, :available) do
    # Ruby has no statvfs. Returns nil when `df` gives no figures.
    def self.of(dir) = parse(IO.popen(['df', '-Pk', dir], err: File::NULL, &:read))

    # What a folder takes, counted as the kubelet does. Files may go meanwhile, so `du` may fail and
    # still count.
    def self.used_by(dir)
      IO.popen(['du', '-sk', dir], err: File::NULL, &:read)[/\A\d+/]&.then { _1.to_i * 1024 }
    end

    def self.parse(table)
      device, *figures = table.match(/^(\S.*?)\s+(\d+)\s+(\d+)\s+(\d+)\s+\d+%/)&.captures
      new(device, *figures.map { |kibibytes| Integer(kibibytes, 10) * 1024 }) if device
    end
  end
end
