import { describe, expect, test } from 'vitest';
import { endpoint, refusedText, SimulatedLogging, stamped } from '../../../test/support/simulated-logging.js';

function twoTenants(spec: object) {
  const world = new SimulatedLogging(spec);
  world.tenant('a');
  world.tenant('b');
  return world;
}

describe('with skipInvalidResources off', () => {
  test('no change goes live while a Flow is invalid, and the Logging names it and the flag', () => {
    const world = twoTenants({ skipInvalidResources: undefined });
    world.apply('Flow', 'a/app', stamped('a-v2', ['absent']));
    world.apply('Flow', 'b/app', stamped('b-v2'));
    world.tenant('c');

    expect(world.running('b/app')[0]).toContain('b-v1');
    expect(world.running('c/app')).toEqual(['held']);
    expect(world.status('Flow', 'b/app')).toMatchObject({
      active: false,
      problems: undefined,
      reasons: { Ready: 'Frozen' },
    });
    expect(world.status('Output', 'b/sink').active).toBe(true);
    expect(world.status('Logging').problems).toEqual([
      'spec.skipInvalidResources: No change goes live until you fix these, or set skipInvalidResources: true: Flow a/app (MissingOutput).',
    ]);

    world.restart();
    world.apply('Flow', 'a/app', undefined);
    expect(world.pass().checks).toEqual([]);
    expect(world.running('b/app')[0]).toContain('b-v2');
    expect(world.running('c/app')[0]).toContain('c-v1');
  });

  test('an invalid Output that no Flow uses stops nobody', () => {
    const world = twoTenants({ skipInvalidResources: false });
    world.apply('Output', 'a/unused', {});
    expect(world.settle().blockers).toEqual([]);
    expect(world.status('Output', 'a/unused').problemsCount).toBe(1);
  });
});

test.each([
  [['MissingOutput'], stamped('v2', ['absent']), false],
  [['MissingOutput'], stamped(refusedText), true],
  [['CheckFailed'], stamped('v2', ['broken']), false],
  [['InvalidOutput'], stamped('v2', ['broken']), false],
  [['MissingOutput'], stamped('v2', ['broken']), true],
  [[], stamped('v2', ['absent']), true],
])('tolerate: %j with %j freezes: %s', (tolerate, spec, frozen) => {
  const world = twoTenants({ tenancy: { tolerate } });
  world.apply('Output', 'a/broken', endpoint(refusedText));
  world.apply('Flow', 'a/app', spec);
  expect(world.settle().blockers.length > 0).toBe(frozen);
});

describe('a new image', () => {
  function upgrading(spec: object) {
    const world = twoTenants(spec);
    world.apply('Flow', 'a/app', stamped(`${refusedText}-on-second`));
    world.settle();
    world.image = 'second';
    return world;
  }

  test('has everything checked before the pods roll, and what fails on it is named and held', () => {
    const world = upgrading({});
    expect(world.pass()).toMatchObject({ imageAccepted: false, writes: [], checks: { length: 4 } });
    world.restart();
    expect(world.settle().imageAccepted).toBe(true);
    expect(world.running('a/app')).toEqual(['held']);
    expect(world.status('Flow', 'a/app').problems).toEqual([expect.stringContaining('Fluentd refuses')]);
    expect(world.status('Flow', 'b/app').active).toBe(true);
  });

  test('is not rolled out with the flag off, and what fails on it goes on running', () => {
    const world = upgrading({ skipInvalidResources: false });
    expect(world.settle().imageAccepted).toBe(false);
    expect(world.running('a/app')[0]).toContain('-on-second');
  });

  test('needs no check when it is taken back', () => {
    const world = upgrading({});
    world.pass();
    world.image = 'first';
    expect(world.pass()).toMatchObject({ imageAccepted: true, writes: [], checks: [] });
  });
});
