# frozen_string_literal: true

require_relative 'child'

module Bulkhead
  # The kernel's own account of the container's memory, from its cgroup. Unlike the processes' sizes, it has
  # files in memory, and in v2 also socket buffers and the kernel's own.
  class ContainerMemory
    Layout = Data.define(:mount, :membership, :limit, :usage)
    V2 = Layout.new('', /^0::(.*)/, 'memory.max', 'memory.current')
    V1 = Layout.new('memory', /^\d+:(?:\w+,)*memory(?:,\w+)*:(.*)/, 'memory.limit_in_bytes',
                    'memory.usage_in_bytes')

    # The cgroup that has this limit, or nil. Any other is shared with processes that are not ours.
    # A container sees its own at the top of the mount, unless it is privileged.
    def self.find(limit, root: '/sys/fs/cgroup', memberships: '/proc/self/cgroup')
      own = File.read(memberships)
      places = [V2, V1].flat_map do |layout|
        [*own[layout.membership, 1], ''].map { |path| new(File.join(root, layout.mount, path), layout) }
      end
      places.find { |place| place.limited_to?(limit) }
    rescue SystemCallError
      nil
    end

    def initialize(dir, layout)
      @dir = dir
      @layout = layout
    end

    # The kernel rounds a limit down to whole pages.
    def limited_to?(limit) = (limit - read(@layout.limit).to_i).between?(0, Child::PAGE_BYTES - 1)

    # All but the caches, which the kernel gives up before it kills anything.
    def unreclaimable_bytes
      usage, stat = [@layout.usage, 'memory.stat'].map { |name| read(name) }
      usage.to_i - sum(stat, /^(?:in)?active_file (\d+)/) - kernel_caches(stat)
    end

    # v1 keeps these apart from the limit, and lists none.
    def socket_bytes = sum(read('memory.stat'), /^sock (\d+)/)

    private

    # v1 does not say how much of the kernel's memory is cache. Most is, where many files come and go.
    def kernel_caches(stat)
      @layout == V1 ? read('memory.kmem.usage_in_bytes').to_i : sum(stat, /^slab_reclaimable (\d+)/)
    end

    def sum(stat, pattern) = stat.scan(pattern).sum { |(bytes)| bytes.to_i }

    def read(name)
      File.read(File.join(@dir, name))
    rescue SystemCallError
      ''
    end
  end
end
