# frozen_string_literal: true

require_relative 'cell_link'

module Bulkhead
  # Takes the cells' connections, and acts on what they say.
  class CellServer
    PAGE_SECONDS = 3

    # The block stores records that a cell hands back: it gets their namespace, tag, bytes and number.
    # `stir` is called at each of their messages.
    def initialize(lock:, stir:, directory:, sources:, dispatcher:, reports:, guard:, &store)
      @lock = lock
      @stir = stir
      @directory = directory
      @sources = sources
      @dispatcher = dispatcher
      @reports = reports
      @guard = guard
      @store = store
    end

    # Whether every shared cell has had its Flows, and has said what it has on the volume.
    def loaded? = @loaded

    def listen(path)
      FileUtils.rm_f(path)
      server = File.open(File.dirname(path)) { |dir| UNIXServer.new(Channel.short_path(dir, path)) }
      Thread.new { loop { serve(server.accept) } }.name = 'bulkhead_cells'
    end

    def serve(socket)
      link = CellLink.new(socket)
      thread = Thread.new do
        link.channel.each { |message| @lock.synchronize { hear(link, message) } }
      ensure
        @lock.synchronize { closed(link) }
        link.channel.close
      end
      thread.name = 'bulkhead_cell_link'
    end

    def pages
      deadline = Bulkhead.now + PAGE_SECONDS
      @lock.synchronize { @dispatcher.links }.each(&:ask_for_page).filter_map { |link| link.page(deadline) }
    end

    # Each cell's answer, or nil for one that is too slow.
    def ask(*question)
      deadline = Bulkhead.now + PAGE_SECONDS
      answers = @lock.synchronize { @dispatcher.links.select(&:serving?).map { |link| link.ask(*question) } }
      answers.map { |answer| answer.pop(timeout: [deadline - Bulkhead.now, 0].max) }
    end

    private

    def hear(link, message)
      @stir.call
      case message
      in ['done', namespace, uid, *place] then done(@sources.find(namespace, uid), place)
      in ['usage', namespace, uid, usage] then used(link, @sources.find(namespace, uid), usage)
      in ['report', id, report] then @reports.set(link.number, id, report)
      in ['pipeline', id, fields] then listed(link, id, fields)
      in ['store', serial, *batch] then link.post('stored', serial, stored?(batch))
      in ['remark', namespace, uid, what] then @sources.find(namespace, uid).remark.note(what)
      else hear_of_cell(link, message)
      end
    end

    def hear_of_cell(link, message)
      case message
      in ['metrics', text] then link.page_came(text)
      in ['answer', serial, answer] then link.answered(serial, answer)
      in ['hello', number, suspects] then greeted(link, number, suspects)
      in ['suspects', suspects] then reassigned(link, suspects)
      in ['listed'] then all_listed(link)
      in ['loaded'] then loaded(link)
      end
    end

    def greeted(link, number, suspects)
      link.number = number
      link.suspects = suspects
      link.state = :loading
      @unlisted = @directory.ids.to_set if number.zero?
      @dispatcher.add(link)
      @sources.all.each { |source| source.usage.delete(number) }
    end

    def reassigned(link, suspects)
      back = link.suspects - suspects
      link.suspects = suspects
      back.flat_map { |namespace| @directory.flow_ids(namespace) }.each { |id| @reports.refresh(id) }
    end

    def listed(link, id, fields)
      @unlisted&.delete(id)
      entries = [@directory[id], @directory.set(id, fields).then { @directory[id] }].compact
      if link.serving?
        if entries.any?(&:shared) then @sources.follow_budgets
        else entries.each { |entry| @sources.follow_budget(entry.namespace) }
        end
      end
      @reports.refresh(id)
    end

    def all_listed(link)
      @unlisted.to_a.each { |id| listed(link, id, nil) }
      @sources.follow_budgets
      @dispatcher.listed = true
    end

    def loaded(link)
      link.serve
      @loaded = @sources.counted = @guard.counted = true if @dispatcher.all_serving?
      @sources.all.each { |source| @dispatcher.dispatch(source) unless source.inbox.empty? }
    end

    # What a cell has on the volume stays counted while it is away.
    def closed(link)
      link.state = :closed
      @dispatcher.remove(link, @sources.all)
      @reports.forget_cell(link.number)
    end

    def done(source, (path, offset, damaged))
      place = source.inbox.done(path, offset)
      source.inbox.damaged(path, damaged == true ? place.records : damaged) if place && damaged
      @dispatcher.dispatch(source)
    end

    def used(link, source, usage)
      before = source.bytes
      usage ? source.usage[link.number] = Source::Usage.new(*usage) : source.usage.delete(link.number)
      @guard.wrote([source.bytes - before, 0].max)
      @dispatcher.tell_rooms(source)
    end

    def stored?(batch)
      @store.call(*batch)
      true
    rescue IOError, SystemCallError
      false
    end
  end
end
