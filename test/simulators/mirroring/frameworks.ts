import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import koffi from 'koffi';

const [NUMBER, LIST, OBJECT, FAILURE] = [2, 3, 4, 6];

class Raw {
  constructor(kind, ...values) {
    Object.assign(this, { kind, values });
  }
}

export const point = (x, y) => new Raw(NUMBER, x, y, 1);
export const size = (width, height) => new Raw(NUMBER, width, height, 2);
export const rect = (x, y, width, height) => new Raw(NUMBER, x, y, width, height);
export const failure = (status) => new Raw(FAILURE, status);

/** Compiles `frameworks.c` into the folder and loads it. */
export function buildFrameworks(folder, ...defines) {
  const path = join(folder, `frameworks${defines.join('')}.so`);
  const flags = ['-shared', '-fPIC', ...defines.map((name) => `-D${name}`)];
  execFileSync('cc', [...flags, '-o', path, join(import.meta.dirname, 'frameworks.c')]);
  const library = koffi.load(path);
  const make = library.func('void *fake_value(int, double, double, double, double)');
  const string = library.func('void *fake_string(const char16_t *, long)');
  const add = library.func('void fake_add(void *, void *)');

  function build(value) {
    if (typeof value === 'string') return string(value, value.length);
    if (typeof value !== 'object') return make(NUMBER, Number(value), 0, 0, 0);
    if (value instanceof Raw) return make(value.kind, ...[...value.values, 0, 0, 0].slice(0, 4));
    const container = make(Array.isArray(value) ? LIST : OBJECT, 0, 0, 0, 0);
    for (const item of Array.isArray(value) ? value : Object.entries(value).flat()) add(container, build(item));
    return container;
  }

  return {
    library,
    /** Objects answer selectors and attributes from their keys; classes are keys of the world. */
    setWorld(world) {
      library.func('void fake_reset()')();
      library.func('void fake_world(void *)')(build({ systemWide: {}, NSNumber: {}, NSMutableArray: {}, ...world }));
    },
    journal: () => library.func('const char *fake_journal()')().split('\n').filter(Boolean),
    unreleased: library.func('int fake_unreleased()'),
  };
}
