# frozen_string_literal: true

module Bulkhead
  # Makes one report of the cells' and of what the intake knows of each namespace.
  class MergedReports
    # For the namespaces that have no Flow to show it on.
    INBOXES = 'inboxes'
    MOST_NAMED = 5
    # Mildest first.
    FLOW_STATES = %w[running fallback paused holding].freeze
    SLOT_STATES = %w[ok starting retrying failing held].freeze

    def initialize(feed, directory, dispatcher, cells)
      @feed = feed
      @directory = directory
      @dispatcher = dispatcher
      @cells = cells
      @by_cell = Hash.new { |all, number| all[number] = {} }
      @notes = {}
    end

    def set(number, id, report)
      report ? @by_cell[number][id] = report : @by_cell[number].delete(id)
      refresh(id)
    end

    # What was published stands until the next cell of that number speaks.
    def forget_cell(number) = @by_cell.delete(number)&.each_key { |id| refresh(id) }

    # `notes` are by namespace: see Notes. `unknown` is that of UnknownSenders.
    def note(notes, unknown)
      changed = (notes.keys | @notes.keys).reject { |namespace| notes[namespace] == @notes[namespace] }
      @notes = notes
      changed.each { |namespace| @directory.flow_ids(namespace).each { |id| refresh(id) } }
      @feed.publish(INBOXES, without_flows(unknown))
    end

    # A new version is reported once every cell that must run it has taken it up.
    def refresh(id)
      entry = @directory[id] or return @feed.publish(id, nil)
      reports = @by_cell.filter_map do |number, own|
        [number, own[id]] if own.dig(id, :hash) == entry.content_hash
      end.to_h
      needed = entry.budget ? [@dispatcher.number_for(entry.namespace)] : [*0...@cells]
      return unless needed.all? { |number| reports.key?(number) }

      @feed.publish(id, with_note(reports.values.reduce { |one, other| merge(one, other) }, entry))
    end

    private

    def with_note(report, entry)
      note = (@notes[entry.namespace] unless entry.shared) or return report
      report.merge(note) { |key, own, more| key == :stranded ? own.merge(more) : own }
    end

    def merge(one, other)
      mild, worst = [one, other].sort_by { |report| FLOW_STATES.index(report[:state]) }
      outputs = one[:outputs].merge(other[:outputs]) do |_, *slots|
        worse = slots.max_by { |slot| SLOT_STATES.index(slot[:state]) }
        slots.any? { |slot| slot[:delivered] } ? worse.merge(delivered: true) : worse
      end
      stranded = one[:stranded].to_h.merge(other[:stranded].to_h)
      mild.merge(worst, { outputs: }, stranded.empty? ? {} : { stranded: })
    end

    def without_flows(unknown)
      notes = @notes.select do |namespace, note|
        (note[:behind] || note[:dropping]) && @directory.flow_ids(namespace).empty?
      end
      return if notes.empty? && !unknown

      behind, dropping = %i[behind dropping].map { |key| notes.transform_values { _1[key] }.compact }
      { hash: '', state: 'running', outputs: {}, behind: (furthest(behind) unless behind.empty?),
        dropping: (naming(dropping) unless dropping.empty?), unknown: }.compact
    end

    def furthest(all)
      { seconds: all.values.map { _1[:seconds] }.max, cause: naming(all.transform_values { _1[:cause] }),
        atRisk: all.values.any? { _1[:atRisk] } }
    end

    def naming(texts)
      named = texts.sort.first(MOST_NAMED).map do |namespace, text|
        "#{namespace.empty? ? 'records that name no namespace' : namespace}: #{text}"
      end
      [*named, *("and #{texts.size - MOST_NAMED} more" if texts.size > MOST_NAMED)].join('; ')
    end
  end
end
