import { type Expression, parse } from 'acorn';
import { simple } from 'acorn-walk';
import { transform } from 'sucrase';

const MAY_GIVE_A_PROMISE = /^(Call|New|Chain|Logical|Conditional)Expression$/;

function droppedBy(value: Expression): Expression | undefined {
  if (value.type === 'ParenthesizedExpression') return droppedBy(value.expression);
  if (value.type === 'UnaryExpression' && value.operator === 'void') return droppedBy(value.argument);
  return MAY_GIVE_A_PROMISE.test(value.type) ? value : undefined;
}

/**
 * JavaScript for QuickJS, with every line where it was. QuickJS reports no unhandled rejections, so a result that a
 * statement drops, as `main();` does, is handed to the guest's `__dropped`, which fails the script if it rejects.
 */
export function compile(source: string): string {
  const { code } = transform(source, { transforms: ['typescript'], disableESTransforms: true });
  const insertions: [at: number, text: string][] = [];
  simple(parse(code, { ecmaVersion: 'latest', sourceType: 'module', preserveParens: true }), {
    ExpressionStatement({ expression }) {
      const dropped = droppedBy(expression);
      if (dropped) insertions.push([dropped.start, ' __dropped('], [dropped.end, ')']);
    },
  });
  insertions.sort(([a], [b]) => a - b);
  const pieces = insertions.map(([at, text], index) => text + code.slice(at, insertions[index + 1]?.[0]));
  return code.slice(0, insertions[0]?.[0]) + pieces.join('');
}
