# frozen_string_literal: true

require 'test_helper'
require 'socket'
require 'bulkhead/supervisor/memory_watch'

# The cgroups' files are made up here, and the processes and sockets are real.
class ContainerMemoryTest < FolderTest
  MB = 1_000_000
  LIMIT = 400 * MB
  ROUNDED = LIMIT / Bulkhead::Child::PAGE_BYTES * Bulkhead::Child::PAGE_BYTES

  def setup
    super
    @children = []
  end

  def teardown
    @children.each { |child| child.kill.then { Process.wait(child.pid) } }
    super
  end

  def test_v2_counts_all_but_the_caches_of_files_and_of_the_kernel
    v2(390, anon: 100, shmem: 40, sock: 30, file: 190, active_file: 50, inactive_file: 100, kernel: 70,
            slab_reclaimable: 60)

    assert_equal 180 * MB, find("0::/\n").unreclaimable_bytes
  end

  def test_v1_counts_files_in_memory_and_is_found_beside_an_empty_v2
    write('memory', limit_in_bytes: ROUNDED, usage_in_bytes: 390 * MB, 'kmem.usage_in_bytes': 100 * MB,
                    stat: stat(shmem: 40, active_file: 50, inactive_file: 100, total_active_file: 50))

    assert_equal 140 * MB, find("4:memory:/kubepods/pod/one\n0::/\n").unreclaimable_bytes
  end

  def test_a_privileged_container_finds_its_own_among_those_of_the_node
    write('kubepods/one', max: ROUNDED, current: 7)

    assert_equal 7, find("0::/kubepods/one\n").unreclaimable_bytes
  end

  def test_a_cgroup_with_another_limit_or_none_is_not_the_containers
    ['max', 2 * LIMIT, LIMIT / 2].each do |max|
      write('', max:, current: 7)

      assert_nil find("0::/\n")
    end
  end

  def test_a_process_is_ended_for_what_is_in_no_processes_size_and_never_for_caches
    child = start { sleep }
    v2(399, anon: 100, inactive_file: 299)
    watch = Bulkhead::MemoryWatch.new(LIMIT, find("0::/\n"))

    assert_nil watch.look([child])
    v2(360, anon: 100, shmem: 260)

    assert_same child, watch.look([child])
  end

  def test_when_sockets_fill_the_container_their_process_is_ended
    server = TCPServer.new('127.0.0.1', 0)
    idle = start { sleep }
    sender = start { TCPSocket.new('127.0.0.1', server.addr[1]).write('x' * 50 * MB) }
    assert(1000.times.any? { sender.socket_bytes > MB || !sleep(0.01) })
    v2(360, anon: 100, sock: 260)
    watch = Bulkhead::MemoryWatch.new(LIMIT, find("0::/\n"))

    assert_same sender, watch.look([idle, sender])
  ensure
    server&.close
  end

  private

  def start(&) = Bulkhead::Child.new(nil).tap { |child| child.start(&).then { @children << child } }
  def stat(megabytes) = megabytes.map { |name, value| "#{name} #{value * MB}\n" }.join
  def v2(current, **parts) = write('', max: ROUNDED, current: current * MB, stat: stat(parts))

  def write(folder, files)
    dir = FileUtils.mkdir_p(File.join(@dir, folder)).first
    files.each { |name, value| File.write(File.join(dir, "memory.#{name}"), "#{value}\n") }
  end

  def find(memberships)
    File.write("#{@dir}/own", memberships)
    Bulkhead::ContainerMemory.find(LIMIT, root: @dir, memberships: "#{@dir}/own")
  end
end
