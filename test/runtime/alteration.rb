# frozen_string_literal: true

require 'fluent/load'

# Changes a class of the real Fluentd, of a plugin or of Ruby, as a later release might.
# Preloaded with `-r`, it applies ALTERATION, such as `rename_method Fluent::Plugin::Output backup_chunk`.
module Alteration
  class << self
    def rename_method(owner, name)
      owner.alias_method("renamed_#{name}", name)
      owner.undef_method(name)
    end

    def rename_class_method(owner, name) = rename_method(owner.singleton_class, name)

    def add_parameter(owner, name)
      owner.alias_method("former_#{name}", name)
      owner.define_method(name) { |_added, *rest| __send__("former_#{name}", *rest) }
    end

    def add_class_parameter(owner, name) = add_parameter(owner.singleton_class, name)
    def remove_constant(owner, name) = owner.send(:remove_const, name)

    # Also in the classes inside `owner`, which may be private.
    def rename_variable(owner, name)
      ObjectSpace.each_object(owner) { |object| move(object, name) }
      classes = ObjectSpace.each_object(Class).select { |one| one.name&.match?(/\A#{owner}(::\w+)?\z/) }
      classes.product(%i[initialize configure start]) do |one, step|
        next unless step == :initialize || one.method_defined?(step)

        one.prepend(Module.new do
          define_method(step) { |*all, **more| super(*all, **more).tap { Alteration.move(self, name) } }
        end)
      end
    end

    def move(object, name)
      return unless object.instance_variable_defined?(name)

      object.instance_variable_set("#{name}_renamed", object.remove_instance_variable(name))
    end
  end
end

if ENV.key?('ALTERATION')
  kind, class_name, member, feature = ENV.fetch('ALTERATION').split
  require feature if feature
  Alteration.public_send(kind, Object.const_get(class_name), member)
end
