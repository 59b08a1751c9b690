# frozen_string_literal: true

require 'test_helper'
require 'bulkhead/support'

class SupportTest < Minitest::Test
  def test_turns_away_an_old_fluentd_or_an_old_ruby
    assert_nil Bulkhead::Support.problem('1.16.0', '3.2.0')
    assert_match(/Fluentd 1.9.3 on .* needs Fluentd 1.16/, Bulkhead::Support.problem('1.9.3', '3.4.1'))
    assert_match(/Ruby 3.1.6; .* Ruby 3.2 or newer/, Bulkhead::Support.problem('1.16.2', '3.1.6'))
  end
end
