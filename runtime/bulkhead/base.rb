# frozen_string_literal: true

require 'fluent/load'

# The part of Bulkhead that runs inside Fluentd.
module Bulkhead
  # All that a plugin is known to raise. A plain `rescue` catches only the first of them.
  ALL_ERRORS = [StandardError, ScriptError, SystemExit, SystemStackError, NoMemoryError, SecurityError].freeze

  def self.now = Process.clock_gettime(Process::CLOCK_MONOTONIC)

  # Lets a thread be killed inside the block.
  # Our threads are otherwise masked, so that they never die half-way.
  def self.killable(&) = Thread.handle_interrupt(Object => :immediate, &)

  def self.unkillable(&) = Thread.handle_interrupt(Object => :never, &)
end
