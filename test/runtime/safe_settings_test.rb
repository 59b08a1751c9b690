# frozen_string_literal: true

require 'test_helper'
require 'bulkhead/pieces/safe_settings'

class SafeSettingsTest < Minitest::Test
  NAMES = [
    ['s3', '%{path}%{time_slice}_%{uuid_hash}_%{index}.gz', '%{path}%{time_slice}_${chunk_id}_%{index}.gz'],
    ['s3', '%{path}%H:%M_%{index}.%{file_extension}', '%{path}%H:%M_${chunk_id}_%{index}.%{file_extension}'],
    ['s3', '%{hostname}-%{hex_random}.gz', '%{hostname}-%{hex_random}_${chunk_id}.gz'],
    ['s3', 'a.b/latest', 'a.b/latest_${chunk_id}'],
    ['s3', '%{uuid_flush}.gz', '%{uuid_flush}.gz'],
    ['gcs', nil, '%{path}%{time_slice}_${chunk_id}_%{index}.%{file_extension}'],
    ['gcs', '${chunk_id}.json', '${chunk_id}.json'],
    ['oss', nil, '%{path}/%{time_slice}_${chunk_id}_%{index}_%{thread_id}.%{file_extension}'],
    ['azure-storage-append-blob', nil, '%{path}%{time_slice}_${chunk_id}-%{index}.log'],
    ['azure-storage-append-blob', '%{uuid_flush}.log', '%{uuid_flush}_${chunk_id}.log']
  ].freeze

  def test_every_object_name_has_what_no_other_chunk_has
    NAMES.each do |type, given, wanted|
      parameter = Bulkhead::SafeSettings::OBJECT_NAMES.fetch(type).first
      directive = { '@type' => type, parameter => given }.compact
      Bulkhead::SafeSettings.apply(directive)

      assert_equal wanted, directive[parameter]
    end
  end

  def test_a_value_that_is_given_wins_over_a_default
    directive = { '@type' => 'detect_exceptions', 'force_line_breaks' => 'false' }
    Bulkhead::SafeSettings.apply(directive)

    assert_equal %w[false 2], directive.values_at('force_line_breaks', 'multiline_flush_interval')
  end
end
