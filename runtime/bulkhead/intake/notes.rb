# frozen_string_literal: true

module Bulkhead
  # What the intake adds to the reports of a namespace's Flows: how far it is behind and why, what it loses
  # before routing, and what its deleted Flows still hold.
  class Notes
    # In steps, so that a status is not rewritten every second.
    STEPS = [60, 300, 900, 3600, 6 * 3600, 24 * 3600].freeze
    AT_RISK = 0.8
    # With this many waiting for turns, each gets so little that none is the cause.
    CROWD = 4
    CAUSES = {
      rate: 'the namespace sends more than its limit of bytes a second',
      suspect: 'a process of Fluentd was ended while it worked for the namespace, which now runs apart',
      stalled: "some of the namespace's records stall an administrator's filters",
      restart: 'Fluentd has restarted, and is catching up',
      crowd: 'Fluentd is short of processor time, and many namespaces wait',
      processor: "the namespace's records take more processor time than its fair share"
    }.freeze
    ABANDONED = 'the Flow is gone. Make one of that name to deliver them, or have an administrator purge them'

    # The block gives the link of the cell that serves a source, or nil.
    def initialize(behind_after, hold_age, &link_for)
      @link_for = link_for
      @began = @crowded_at = Time.now.to_f
      @steps = [behind_after.ceil, *STEPS]
      @hold_age = hold_age
    end

    # By namespace. One that was made again has a source for each uid.
    def of(sources, suspects)
      @crowded_at = Time.now.to_f if sources.count { |source| waiting_for_turns?(source) } >= CROWD
      sources.each_with_object({}) do |source, notes|
        stranded = source.abandoned.to_h { |id| [id.to_sym, ABANDONED] }
        note = { behind: behind(source, suspects.key?(source.namespace)), dropping: source.losses.message,
                 globally: source.remark.value, stranded: (stranded unless stranded.empty?) }.compact
        notes[source.namespace] = notes.fetch(source.namespace, {}).merge(note) unless note.empty?
      end
    end

    private

    def waiting_for_turns?(source)
      oldest = source.behind_since
      oldest && Time.now.to_f - oldest > @steps.first / 4.0 && !source.throttled? && !source.stalled?
    end

    def behind(source, suspect)
      oldest = source.behind_since
      # What waited through the pod's own restart gets its time to catch up.
      age = oldest && Time.now.to_f - @began >= @steps.first ? Time.now.to_f - oldest : 0
      seconds = @steps.reverse.find { |step| age >= step } or return
      at_risk = source.fullness > AT_RISK || age > AT_RISK * @hold_age
      { seconds:, cause: CAUSES.fetch(cause(source, oldest, suspect)), atRisk: at_risk }
    end

    def cause(source, oldest, suspect)
      return :rate if source.throttled?
      return :suspect if suspect
      return :stalled if source.stalled?

      link = @link_for.call(source)
      return :restart unless link && link.serving_since < oldest

      @crowded_at < oldest ? :processor : :crowd
    end
  end
end
