# frozen_string_literal: true

require 'fileutils'
require_relative '../processes/activity'
require_relative '../processes/role'
require_relative 'child'
require_relative 'inquest'
require_relative 'memory_watch'
require_relative 'processor_watch'
require_relative 'signals'
require_relative 'triage'

module Bulkhead
  # Forks the intake and the cells, measures them, and ends the one that runs away.
  # It has no threads, so that forking is safe, and runs no tenant's code.
  class Supervisor
    # What a pod has for stopping, less a little.
    STOP_SECONDS = 28
    # For a suspects' cell that has to start anew. Ending it loses nothing, and only repeats records.
    RESTART_SECONDS = 2
    PROCESSOR_PACE = 0.05
    # While no child is at work. One that begins some rings, and one that ends is signalled.
    REST_SECONDS = 3
    # Fluentd's exit status for what a new start would not mend.
    UNRECOVERABLE = 2

    # `parameters` are the host plugin's. The block runs Fluentd in a new process, for the role that it gets.
    def initialize(parameters, cells, memory_limit, log, &run)
      @log = log
      @run = run
      @stop_seconds = [STOP_SECONDS, *parameters.deliver_within].max
      @folder = FileUtils.mkdir_p(Role.folder(parameters.files_dir)).first
      @suspicions = Suspicions.new(@folder)
      @inquest = Inquest.new(@suspicions, parameters.set_aside_for, log)
      @memory = MemoryWatch.new(memory_limit)
      @processor = ProcessorWatch.new(parameters.stall_after)
      @intake = Child.new(Role.new(:intake, 0, cells))
      @cells = (0..cells).map { |number| Child.new(Role.new(:cell, number, cells)) }
      @triage = Triage.new(@intake, @cells.last)
      @suspects_wanted = @suspicions.opened
      @state = :running
    end

    # Returns the exit status.
    def call
      Process.setproctitle('bulkhead: supervisor')
      @lifeline = IO.pipe
      @signals = Signals.new('TERM', 'INT', 'HUP', 'USR1', 'USR2', 'CHLD', Bell::SIGNAL)
      @processor_at = @stirred_at = @status = 0
      step until @state == :stopping && children.all?(&:absent?)
      @status
    end

    private

    def children = [@intake, *@cells]

    def step
      children.each { |child| child.reap { |status, asked| ended(child, status, asked) } }
      start_missing if @state == :running
      watch_memory
      watch_processor if Bulkhead.now - @processor_at >= PROCESSOR_PACE
      @signals.next(within: pause)&.then { |signal| obey(signal) }
    end

    def pause
      return [@memory.pause, PROCESSOR_PACE].min unless @cells.last.absent?

      resting? ? REST_SECONDS : @memory.pause
    end

    def resting?
      return false if Bulkhead.now - @stirred_at < 2 * Bell::SECONDS || @memory.growing?

      !@suspects_wanted && children[..-2].all? { _1.state == :running && !_1.activity&.at_work? }
    end

    # The intake stops its inputs first, and then the cells.
    def obey(signal)
      return @stirred_at = Bulkhead.now if ['CHLD', Bell::SIGNAL].include?(signal)
      return children.select(&:serving?).each { |child| child.signal(signal) } if signal == 'USR1'

      @state = :stopping if %w[TERM INT].include?(signal)
      @intake.absent? ? @cells.each(&:kill) : @intake.stop(within: @stop_seconds)
    end

    # A cell belongs to one intake, so all of the last one's are gone before the next starts.
    def start_missing
      @inquest.release_due
      start(@intake) if @intake.due? && @cells.all?(&:absent?)
      return unless @intake.state == :running

      @cells.each { |cell| start(cell) if cell.due? && (@suspects_wanted || !cell.role.suspects?) }
    end

    def start(child)
      child.activity = Activity.create(Activity.path(@folder, child.role.number)) if child.role.cell?
      child.start do
        ['TERM', 'INT', 'CHLD', Bell::SIGNAL].each { |name| trap(name, 'DEFAULT') }
        Process.setproctitle("bulkhead: #{child.role.name}")
        follow_supervisor
        @run.call(child.role)
      end
    end

    # A child that outlived the supervisor would share its files with the next one's.
    def follow_supervisor
      reader, writer = @lifeline
      writer.close
      Thread.new { exit!(1) if reader.read }
    end

    def watch_memory
      grown = @memory.look(children.reject(&:absent?))
      return unless grown && children.none? { _1.state == :ended }

      child = @triage.choose(grown)
      finish(child, 'memory', (@memory.culprit(child) if child.equal?(grown)))
    end

    def watch_processor
      @processor_at = Bulkhead.now
      stuck = @processor.look(@cells.select(&:serving?))
      finish(stuck, 'stuck', @processor.culprit(stuck)) if stuck
    end

    def finish(child, cause, culprit)
      (@culprits ||= {})[child.role] = culprit
      child.kill(cause)
    end

    def ended(child, status, asked)
      @cells.each(&:kill) if child.equal?(@intake)
      return give_up if status.exitstatus == UNRECOVERABLE
      return @suspects_wanted = @suspicions.suspects.any? if status.success? && child.role.suspects? && !asked

      inquire(child) unless asked || status.success?
    end

    def give_up
      @status = UNRECOVERABLE
      @state = :stopping
      children.each(&:kill)
    end

    def inquire(child)
      culprit = child.cause ? @culprits[child.role] : child.activity&.then { Inquest.culprit(_1) }
      return unless @inquest.ended?(child.role, child.cause || 'died', culprit)

      @suspects_wanted = true
      @cells.last.stop(within: RESTART_SECONDS)
    end
  end
end
