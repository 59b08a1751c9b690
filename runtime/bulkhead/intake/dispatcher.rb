# frozen_string_literal: true

require_relative '../processes/role'

module Bulkhead
  # Gives each inbox's batches to the cell that serves its namespace, a few at a time and within its rate.
  class Dispatcher
    WINDOW_BYTES = 1 << 20
    WINDOW_BATCHES = 64
    # A cell hears of others' use of a budget only in steps of this share of it.
    GRAIN = 256

    # Set once the Directory has every namespace's uid and budget.
    attr_writer :listed

    def initialize(cells)
      @cells = cells
      @links = {}
      @waiting = Set.new.compare_by_identity
    end

    def links = @links.values
    def ready? = @listed
    def all_serving? = @cells.times.all? { |number| @links[number]&.serving? }
    def add(link) = @links[link.number] = link

    def remove(link, sources)
      @links.delete(link.number) if @links[link.number].equal?(link)
      sources.select { |source| source.link.equal?(link) }.each do |source|
        source.link = nil
        source.inbox.take_back
        @waiting << source
      end
    end

    # Each cell's own word counts, since only it knows whose pipelines it has.
    def number_for(namespace)
      home = Role.home(namespace, @cells)
      (@left ||= {})[home] = @links[home].suspects if @links[home]
      @left&.[](home)&.include?(namespace) ? @cells : home
    end

    def link_for(source)
      number = number_for(source.namespace)
      link = @links[number]
      link if link&.serving? && (number < @cells || link.suspects.include?(source.namespace))
    end

    def dispatch(source)
      link = link_for(source)
      return @waiting << source unless link && (source.link.equal?(link) || source.inbox.out.zero?)

      tell_room(source, source.link = link)
      hand_out(source, link)
    end

    # For those that waited for a cell or for their rate.
    def retry_waiting = @waiting.to_a.tap { @waiting.clear }.each { |source| dispatch(source) }

    def tell_rooms(source)
      links.each do |link|
        tell_room(source, link) if link.equal?(source.link) || source.usage.key?(link.number)
      end
    end

    private

    def hand_out(source, link)
      inbox = source.inbox
      while inbox.bytes > inbox.bytes_out && inbox.bytes_out < WINDOW_BYTES && inbox.out < WINDOW_BATCHES
        return @waiting << source unless source.within_rate?

        out = inbox.hand_out or break
        source.spend(out.place.data_size) unless out.place.filtered
        link.post('batch', *source.key, out.file.path, out.place.offset)
      end
    end

    def tell_room(source, link)
      bytes, files = source.elsewhere(link.number)
      grain = source.budget ? (source.budget.bytes / GRAIN) + 1 : Float::INFINITY
      figures = source.budget ? [bytes / grain * grain, files] : [0, 0]
      link.tell(source, 'room', *source.key, source.budget&.to_h&.values, *figures, source.blamed)
    end
  end
end
