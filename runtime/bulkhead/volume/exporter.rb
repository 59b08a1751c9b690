# frozen_string_literal: true

require 'webrick'
require_relative 'contents'
require_relative 'space'

module Bulkhead
  # Serves `bufferVolumeMetrics`, under the names that kube-logging's node exporter sidecar gives them.
  class Exporter
    def initialize(buffers_dir, port, path)
      @dir = buffers_dir
      @server = WEBrick::HTTPServer.new(
        Port: port, BindAddress: nil, MaxClients: 10, RequestTimeout: 10, DoNotReverseLookup: true,
        ServerName: 'bulkhead', AccessLog: [], Logger: WEBrick::Log.new(File::NULL, WEBrick::Log::FATAL)
      )
      @server.mount_proc(path) do |_request, response|
        response.content_type = 'text/plain; version=0.0.4'
        response.body = (file_system + buffers).join
      end
      Thread.new { @server.start }
    end

    def stop = @server.shutdown

    private

    def file_system
      space = VolumeSpace.of(@dir) or return []
      labels = { device: space.device, mountpoint: @dir }
      [gauge('node_filesystem_size_bytes', 'The size of the buffer volume.', labels, space.total),
       gauge('node_filesystem_free_bytes', 'What is not in use of it.', labels, space.total - space.used),
       gauge('node_filesystem_avail_bytes', 'What Fluentd can still write to it.', labels, space.available)]
    end

    def buffers
      contents = Contents.new(@dir)
      labels = { entity: @dir, host: Socket.gethostname }
      [gauge('logging_buffer_files', 'Chunks and hold files.', labels, contents.files.size),
       gauge('logging_buffer_size_bytes', 'Bytes in chunks and hold files.', labels, contents.bytes),
       gauge('node_buffer_size_bytes', 'The same, under its older name.', { entity: @dir }, contents.bytes)]
    end

    def gauge(name, help, labels, value)
      pairs = labels.map { |key, text| "#{key}=#{text.to_json}" }.join(',')
      "# HELP #{name} #{help}\n# TYPE #{name} gauge\n#{name}{#{pairs}} #{value}\n"
    end
  end
end
