# frozen_string_literal: true

require_relative 'base'
require_relative 'support'

module Bulkhead
  # What a patch needs from one class that is not ours. Declaring it checks it, and a miss raises Unsupported.
  class Reliance
    PARAMETERS = { req: '%s', opt: '[%s]', rest: '*', keyreq: '%s:!', key: '%s:', keyrest: '**' }.freeze

    # Those that have been declared so far.
    def self.all = @all ||= []

    def self.on(...) = new(...).tap { |reliance| all << reliance.verify }

    attr_reader :name, :from, :needs

    # - `from` is the file that defines the class, unless that is loaded already.
    # - `methods` and `class_methods` are names, or signatures as in `write(chunk, [optional], keyword:)`.
    #   A signature must match in full, unless it ends in `...`.
    # - `variables` are looked for in the object that `sample` returns. Without a sample, the patch gives
    #   a configured object to `verify_variables`.
    # - `behaviour` has a test for each thing that the class must do.
    def initialize(name, from: nil, sample: nil, **needs)
      @name = name
      @from = from
      @sample = sample
      @needs = { methods: [], class_methods: [], constants: [], variables: [], behaviour: {} }.merge(needs)
    end

    def verify
      needs => { methods:, class_methods:, constants:, variables: _, behaviour:, **nil }
      target = load_target
      methods.each { |signature| verify_method(target, 'method', signature) }
      class_methods.each { |signature| verify_method(target.singleton_class, 'class method', signature) }
      constants.each { |constant| target.const_defined?(constant) or miss("has no constant #{constant}") }
      behaviour.each { |what, test| attempt(&test) or miss("does not #{what}") }
      verify_variables(attempt(&@sample)) if @sample
      self
    end

    def verify_variables(object)
      missing = needs[:variables].find { |variable| !object.instance_variable_defined?(variable) }
      missing ? miss("has no instance variable #{missing}") : object
    end

    private

    def load_target
      attempt { require @from } if @from
      Object.const_defined?(name) ? Object.const_get(name) : miss('is not defined')
    end

    def verify_method(owner, kind, signature)
      method, wanted = signature.match(/\A([^(]+)(?:\((.*)\))?\z/).captures
      defined = owner.method_defined?(method) || owner.private_method_defined?(method)
      miss("has no #{kind} #{method}") unless defined
      return unless wanted

      found = parameters(owner.instance_method(method))
      return if fits?(found, wanted.split(', '))

      miss("has the #{kind} #{method}(#{found.join(', ')}) in place of #{signature}")
    end

    # A wrapper that only passes its arguments on, such as a tracing library's, is looked through.
    def parameters(method)
      list = method.parameters.filter_map { |kind, name| PARAMETERS[kind]&.sub('%s', name.to_s) }
      list.first == '*' && method.super_method ? parameters(method.super_method) : list
    end

    def fits?(list, wanted)
      wanted.last == '...' ? list.first(wanted.size - 1) == wanted[..-2] : list == wanted
    end

    def attempt
      yield
    rescue *ALL_ERRORS => e
      miss("cannot be tried out (#{e.class}: #{e.message.lines.first&.strip})")
    end

    def miss(what)
      raise Unsupported, "Bulkhead cannot patch this Fluentd #{Fluent::VERSION}: #{name} #{what}"
    end
  end
end
