# frozen_string_literal: true

# Says how Fluentd reads each text as each type, and whether each name is a private method of all objects.

require 'json'
require 'fluent/config/types'

def readings(text)
  %i[integer float size time].to_h { |type| [type, Fluent::Config.reformatted_value(type, text).to_f.to_s] }
                             .merge(boolean: Fluent::Config.bool_value(text) == true)
end

$VERBOSE = nil
input = JSON.parse(File.read(ARGV.fetch(0)))
answers = input.fetch('texts', []).map { |text| readings(text) } +
          input.fetch('names', []).map { |name| Object.private_method_defined?(name) }
File.write(ARGV.fetch(1), JSON.generate(answers))
