# frozen_string_literal: true

require_relative '../processes/suspicions'

module Bulkhead
  # Draws the conclusions from a cell's end. Anything can be running when a cell dies, so one end moves a
  # namespace to the suspects' cell for a minute, and only three set a piece aside.
  class Inquest
    PROBATION = 60
    STRIKES = 3
    STRIKE_SECONDS = 900
    # What had been running for longer than this at a crash was waiting, most likely for a destination.
    RECENT = 3

    Strike = Data.define(:time, :bystanders)

    def initialize(suspicions, set_aside_for, log)
      @suspicions = suspicions
      @set_aside_for = set_aside_for
      @log = log
      @strikes = {}
    end

    # The key and the namespace of what began last before a cell died by itself, and the other namespaces
    # that had work under way.
    def self.culprit(activity)
      *others, last = activity.entries.select { _1.began > activity.last_heartbeat - RECENT }.sort_by(&:began)
      [last.key, last.namespace, others.map(&:namespace) - [last.namespace]] if last
    end

    # Returns whether the suspects' cell has a namespace more to serve.
    def ended?(role, cause, culprit)
      key, namespace, bystanders = culprit
      @log.warn("#{role.name} has ended", **{ cause: Suspicions::CAUSES.fetch(cause), namespace: }.compact)
      @suspicions.deaths[cause] = @suspicions.deaths.fetch(cause, 0) + 1
      accuse(role, key, cause, bystanders.to_a) if key
      !namespace.to_s.empty? && suspect?(role, namespace)
    ensure
      @suspicions.save
    end

    def release_due
      due = @suspicions.suspects.select { |_, suspect| suspect['until'] < Time.now.to_f }.keys
      due.each do |namespace|
        @suspicions.suspects.delete(namespace)
        @log.info('namespace is no longer a suspect', namespace:)
      end
      @suspicions.save unless due.empty?
    end

    private

    # Returns all of the subject's strikes.
    def strike(subject, bystanders = [])
      now = Time.now.to_f
      @strikes.delete_if { |_, strikes| strikes.last.time < now - STRIKE_SECONDS }
      (@strikes[subject] ||= []) << Strike.new(now, bystanders)
    end

    # A namespace that was at work each time may as well be the cause, so that takes many more strikes.
    def proven?(strikes) = strikes.size >= STRIKES * (strikes.map(&:bystanders).reduce(:&).empty? ? 1 : 3)

    # What has been set aside before gets no second round of strikes.
    def accuse(role, key, cause, bystanders)
      subject = "#{role.number} #{key}"
      return unless proven?(strike(key, bystanders)) || @suspicions.set_aside.key?(subject)

      @suspicions.set_aside[subject] = { 'until' => Time.now.to_f + @set_aside_for, 'cause' => cause }
    end

    # A namespace stays for longer than its pieces are set aside, so that their next try harms nobody.
    def suspect?(role, namespace)
      seconds = strike(namespace).size > 1 ? 2 * @set_aside_for : [PROBATION, @set_aside_for].min
      left = @suspicions.suspects.dig(namespace, 'left') || []
      left |= [role.number] unless role.suspects?
      @suspicions.suspects[namespace] = { 'until' => Time.now.to_f + seconds, 'left' => left }
      @suspicions.opened = true
      !role.suspects?
    end
  end
end
