import { type Function as AnyFunction, type MethodDefinition, type Property, parse, type Token } from 'acorn';
import { ancestor } from 'acorn-walk';
import { transform } from 'sucrase';

type Edit = [from: number, to: number, text: string];

const insert = (at: number, text: string): Edit => [at, at, text];

/**
 * JavaScript for QuickJS, with every line where it was. So that rejections.ts sees every promise, `async function f(a) {…}`
 * becomes `function f(...__args) { return __runAsync(async (a) => {…}, __args) }`, and likewise arrows and methods.
 */
export function compile(source: string): string {
  const { code } = transform(source, { transforms: ['typescript'], disableESTransforms: true });
  const tokens: Token[] = [];
  const program = parse(code, { ecmaVersion: 'latest', sourceType: 'module', preserveParens: true, onToken: tokens });
  const places = new Map(tokens.map(({ start }, place) => [start, place]));
  const tokenFrom = (start: number, steps: number) => tokens[(places.get(start) as number) + steps] as Token;

  function wrap(node: AnyFunction, method: MethodDefinition | Property | undefined): Edit[] {
    if (node.type === 'ArrowFunctionExpression')
      return [insert(node.start, '(...__args) => __runAsync('), insert(node.end, ', __args)')];
    const keyword = method ? tokenFrom(method.key.start, method.computed ? -2 : -1) : tokenFrom(node.start, 0);
    // Without its keyword, a method could run on from a field that has no semicolon.
    const separator = method?.type === 'MethodDefinition' && !method.static ? ';' : '';
    const parameters = method ? node : tokenFrom(node.start, node.id ? 3 : 2);
    return [
      [keyword.start, keyword.end, separator],
      insert(parameters.start, '(...__args) { return __runAsync(async '),
      insert(tokenFrom(node.body.start, -1).end, ' =>'),
      insert(node.end, ', __args) }'),
    ];
  }

  const edits: Edit[] = [];
  ancestor(program, {
    Function(node, _state, ancestors) {
      if (!node.async || node.generator) return;
      const parent = ancestors.at(-2) as MethodDefinition | Property;
      const isMethod = (parent.type === 'MethodDefinition' || parent.method) && parent.value === node;
      edits.push(...wrap(node, isMethod ? parent : undefined));
    },
    ImportExpression: ({ start, end }) => void edits.push(insert(start, 'Promise.resolve('), insert(end, ')')),
  });
  edits.sort(([a], [b]) => a - b);
  const pieces = edits.map(([, to, text], index) => text + code.slice(to, edits[index + 1]?.[0]));
  return code.slice(0, edits[0]?.[0]) + pieces.join('');
}
