# frozen_string_literal: true

require 'etc'

module Bulkhead
  # What the kernel says of a process.
  ProcessState = Data.define(:letter, :cpu_seconds, :resident_bytes, :touched_bytes) do
    # All is zero for a process that is gone, and where there is no /proc.
    def self.of(pid)
      letter, *numbers = File.read("/proc/#{pid}/stat").rpartition(') ').last.split
      faults, user, system, pages = numbers.values_at(6, 10, 11, 20).map(&:to_i)
      page = Etc.sysconf(Etc::SC_PAGESIZE)
      new(letter, (user + system).fdiv(Etc.sysconf(Etc::SC_CLK_TCK)), pages * page, faults * page)
    rescue SystemCallError
      new(nil, 0, 0, 0)
    end

    def computing? = %w[R D].include?(letter)
    def stopped? = letter == 'T'

    # What a fork has beside its parent's memory: its growth, or the pages that it has had copied.
    def bytes_beside(parent_bytes) = touched_bytes.clamp(resident_bytes - parent_bytes, resident_bytes)
  end
end
