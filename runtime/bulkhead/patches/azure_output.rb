# frozen_string_literal: true

# The azure plugin names a blob by its time alone. Two writers then make the same blob, and the later one
# empties it. It also repeats a byte at every 4 MB.

require_relative '../reliance'

module Bulkhead
  # Gives each chunk a blob of its own.
  module AzureOutputPatch
    RELIANCE = Reliance.on(
      'Fluent::Plugin::AzureStorageAppendBlobOut',
      methods: ['write(chunk)', 'generate_log_name(metadata, index)'], constants: %i[AZURE_BLOCK_SIZE_LIMIT],
      variables: %i[@bs @azure_container @azure_storage_path]
    )

    def self.apply(plugin) = plugin.extend(self).bulkhead_lock = Mutex.new

    attr_writer :bulkhead_lock

    # Making the blob anew empties it, so a flush that is repeated stores nothing twice.
    def write(chunk)
      name = @bulkhead_lock.synchronize { generate_log_name(chunk, 0).then { @azure_storage_path } }
      RELIANCE.verify_variables(self)
      @bs.create_append_blob(@azure_container, name)
      content = StringIO.new(chunk.read)
      while (block = content.read(self.class::AZURE_BLOCK_SIZE_LIMIT))
        @bs.append_blob_block(@azure_container, name, block)
      end
    end

    private

    # Only a chunk, and not its metadata, fills in `${chunk_id}`.
    def generate_log_name(chunk, index)
      @bulkhead_chunk = chunk
      super(chunk.metadata, index)
    end

    def extract_placeholders(text, _metadata) = super(text, @bulkhead_chunk)
  end
end
