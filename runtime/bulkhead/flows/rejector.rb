# frozen_string_literal: true

require_relative 'rejections'

module Bulkhead
  # Decides what becomes of a record at which one of a chain's filters has met an error.
  class Rejector
    UNPARSED = /\Apattern not match|\A\S+ does not exist\z/n
    TOO_MUCH = 'a record is too much for a filter'
    SILENCER = 'emit_invalid_record_to_error'

    # `plugins` are the chain's.
    def initialize(flow, piece, plugins)
      @flow = flow
      @piece = piece
      @plugins = plugins
      @silenced = Set.new.compare_by_identity
      @to_hold = ->(batch) { flow.rejected.keep(batch, piece) }
      @to_errors = ->(batch) { pass_on(batch) }
      @copy_to_errors = ->(batch) { flow.host.error_flow_for(flow)&.emit(batch) }
    end

    # Before a filter is configured. A parser that is told to keep its errors to itself would drop records
    # without a trace, so it tells them all, and they only stay out of `errorOutputRef`.
    def unsilence(plugin, directive)
      return unless directive['@type'] == 'parser' && Fluent::Config.bool_value(directive[SILENCER]) == false

      directive[SILENCER] = 'true'
      @silenced << plugin
    end

    # Whether this is only a line that does not parse, of which nobody wants to hear.
    def dismiss?(run, error)
      return false unless run && @silenced.include?(run.filter) && UNPARSED.match?(error.message.b)

      run.leave_out(run.filter) unless run.filter.reserve_data
      true
    end

    # `filter` is nil when the error is of no one filter.
    def call(run, filter, tag, stream, error)
      errors = !@silenced.include?(filter) && @flow.host.error_flow_for(@flow)
      return (run.collect(@copy_to_errors, tag, stream) if errors) if goes_on?(filter, error)

      count(run, filter, stream, error)
      errors ? run.collect(@to_errors, tag, stream) : run.collect_as_they_came(@to_hold, tag, stream)
    end

    # The results of a run that one record has ended.
    def too_much(batch)
      run = FilterRun.new(batch.source, batch)
      run.rejected[Rejections::Cause.new(nil, TOO_MUCH)] = 1
      @flow.accounting.filtered(run, 0)
      @flow.watches&.rejected(batch.source, batch.stream) { { error: TOO_MUCH } }
      [[@flow.host.error_flow_for(@flow) ? @to_errors : @to_hold, batch]]
    end

    private

    # These tell of an error, and lose no record by it.
    def goes_on?(filter, error)
      case filter&.config&.[]('@type')
      when 'prometheus' then true
      when 'parser' then filter.reserve_data && UNPARSED.match?(error.message.b)
      end
    end

    def count(run, filter, stream, error)
      text = @piece.scrubber.scrub(Rejections.describe(error, Packing.columns(stream).last))
      run.rejected[Rejections::Cause.new(@plugins.index(filter), text)] += stream.size
      @flow.watches&.rejected(run.source, stream) do
        { filter: filter&.config&.[]('@type'), error: "#{error.class}: #{error.message}" }
      end
    end

    def pass_on(batch)
      error_flow = @flow.host.error_flow_for(@flow)
      return @to_hold.call(batch.tap { batch.joined = true }) unless error_flow

      error_flow.emit(batch)
      @flow.accounting.counts_for(batch.source).add(:rejected, batch.size)
    end
  end
end
