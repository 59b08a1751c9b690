# frozen_string_literal: true

require 'fiddle'

module Bulkhead
  # What Linux offers to keep the processes of one user from each other's Secrets.
  module Privacy
    # The command line's check also runs elsewhere, on one user's own files.
    AVAILABLE = RUBY_PLATFORM.include?('linux')
    PR_SET_DUMPABLE = 4
    MFD_CLOEXEC = 1

    class << self
      # After this no process can trace this one or its forks, or open their memory or their files.
      def hide_process
        call('prctl', [Fiddle::TYPE_INT, *[Fiddle::TYPE_LONG] * 4], PR_SET_DUMPABLE, 0, 0, 0, 0)
      end

      # Returns a path that leads to the content in this process alone.
      def unnamed_file(content)
        descriptor = call('memfd_create', [Fiddle::TYPE_VOIDP, Fiddle::TYPE_INT], "piece\0", MFD_CLOEXEC)
        "/proc/self/fd/#{descriptor}".tap { |path| File.binwrite(path, content) }
      end

      private

      def call(name, types, *)
        result = Fiddle::Function.new(Fiddle::Handle::DEFAULT[name], types, Fiddle::TYPE_INT).call(*)
        result.negative? ? raise(SystemCallError.new(name, Fiddle.last_error)) : result
      end
    end
  end
end
