# frozen_string_literal: true

require_relative '../base'
# First, since its patches check what all else relies on, such as ENV.
require_relative 'dry_run'
require_relative 'check_request'
require_relative 'fork_pool'
require_relative 'forker'

module Bulkhead
  # Takes check requests and prints verdicts. It alone sees more than one piece, and it runs none.
  class Checker
    IDLE_SECONDS = Float(ENV.fetch('BULKHEAD_CHECK_IDLE_SECONDS', '300'))

    def self.check_file(path)
      with_forker do |forker|
        checker = new(forker, nil)
        checker.take(CheckRequest.read(path))
        checker.run
      end
    end

    # One request a line, until the input ends or no piece has come for a while.
    def self.serve = with_forker { |forker| new(forker, $stdin).run }

    # The forker starts before any request is read, so that its memory has none.
    def self.with_forker
      forker = Forker.start
      yield forker
    ensure
      forker&.stop
    end

    def initialize(forker, input)
      @input = input
      @serving = !input.nil?
      @unread = ''.b
      @pool = ForkPool.new(forker) { |job, verdict| note(job, verdict) }
      @held = {}
      @busy_at = Bulkhead.now
      @pool.add(CheckJob.of_patches(gems: false))
    end

    def take(request)
      keep_only(request.wanted) if request.wanted
      request.jobs.each do |job|
        next if in_hand.include?(job.content_hash)

        # Other gems take a second to load, so they are left to the main config's check,
        # which every roll awaits.
        @pool.add(CheckJob.of_patches(gems: true)) if job.main?
        @pool.add(job)
      end
    end

    def run
      until done?
        @pool.advance
        print_verdicts unless @pool.jobs.any?(&:patches?)
        ready, = IO.select(readable, nil, nil, @pool.empty? ? pause : 0.01)
        read_input if ready&.include?(@input)
      end
    ensure
      @pool.drop { true }
    end

    private

    def readable = [@input, *@pool.pipes].compact
    def pause = @input ? 1 : 0
    def in_hand = @pool.jobs.filter_map(&:content_hash) + @held.keys

    def done?
      @busy_at = Bulkhead.now unless @pool.empty?
      @pool.empty? && (!@input || Bulkhead.now - @busy_at > IDLE_SECONDS)
    end

    def read_input
      @unread << @input.readpartial(65_536)
      while (length = @unread.index("\n"))
        take_line(@unread.slice!(0..length))
      end
    rescue EOFError
      @input = nil
    end

    # An operator that was cut off leaves half a line. The next one sends the piece again.
    def take_line(line)
      take(CheckRequest.parse(line))
    rescue JSON::ParserError
      nil
    end

    def keep_only(hashes)
      @pool.drop { |job| !job.patches? && !hashes.include?(job.content_hash) }
      puts "bulkhead-checking #{JSON.generate(in_hand)}"
    end

    # The check of the patches fails only when a gem crashes or hangs, which is no miss.
    # A gem that one piece needs must not stop the others' checks.
    def note(job, verdict)
      stops_all = job.patches? || !@serving
      raise Unsupported, verdict['message'] if verdict['outcome'] == 'unsupported' && stops_all

      return @held[job.content_hash] = verdict unless job.patches?

      abort 'the check of the patches was killed' if verdict['message']&.end_with?('SIGKILL')
    end

    # The hash is the checker's own word, whatever a fork has answered.
    def print_verdicts
      @held.each do |hash, verdict|
        puts "bulkhead-verdict #{JSON.generate({ 'hash' => hash, **verdict.except('hash') })}"
      end
      @held.clear
    end
  end
end
