import { heightOf } from '../../screen/geometry.ts';
import { kindNamedBy } from '../fields.ts';
import { lexicon } from '../languages/lexicon.ts';
import { wordsOf } from '../languages/words.ts';
import { gravest, type Risk } from '../verdict.ts';
import type { Focus } from './focus.ts';
import { afterErasing } from './keys.ts';
import { riskOf } from './labels.ts';
import { riskOfAddress } from './links.ts';
import { typedLine } from './own-text.ts';
import { type Scene, sameLine } from './scene.ts';
import { commitmentOf } from './surroundings.ts';

/** The buttons that Enter stands in for in a form. */
const SUBMITS: Risk[] = ['send', 'pay', 'confirm', 'call'];

/** What the Enter in some typing would send or open, or its Space after a Tab would press. */
export function submissionBy(scene: Scene, focus: Focus, text: string, before: string) {
  const { kind, field } = focus;
  const draft = afterErasing(before + text).trim() || undefined;
  const tabs = text.slice(0, text.lastIndexOf(' ') + 1).split('\t').length - 1;
  const presses = field ? tabs > scene.fields.length - 1 - scene.fields.indexOf(field) : text.includes('\t ');
  const moved = /\t.*\n|\n.*\n/s.test(text) && (text.includes('\t') || kind === 'search');
  const enters = text.includes('\n');
  const risk = presses || moved ? 'unknown' : enters ? riskOfEnter(scene, focus) : undefined;
  if (risk === 'unknown') return { risk, draft, because: 'this may send or submit something' } as const;
  if (risk) return { risk, draft, because: doubtAbout(scene, text) };
  const opened = enters && kind !== 'note' && draft ? riskOfAddress(draft) : undefined;
  return opened && { ...opened, detail: draft };
}

/** Why what is sent may not be the draft as it is shown. */
function doubtAbout({ memory }: Scene, text: string): string | undefined {
  if (/\n.*\S/s.test(text)) return 'each line may be sent on its own, and the last may stay unsent';
  const edits = /[^\n]/.test(text) && memory.caretMoved;
  return edits ? 'the cursor has moved, so the new text may go elsewhere in it or replace it' : undefined;
}

function riskOfEnter(scene: Scene, { kind, field }: Focus): Risk | undefined {
  if (kind === 'message') return 'send';
  if (field && (kind === 'search' || kind === 'note')) {
    const beside = scene.lines.filter(
      ({ rect }) => sameLine(rect, field.rect) && heightOf(field.rect) < scene.height * 0.2,
    );
    return beside.some(({ text }) => riskOf(text) === 'send') ? 'send' : undefined;
  }
  const labels = scene.lines.filter(({ text }) => text.length < 30);
  const buttons = gravest(labels.map(({ text }) => riskOf(text)).filter((risk) => risk && SUBMITS.includes(risk)));
  if (field) {
    const { y } = scene.middle(field.rect);
    const submits = buttons ?? commitmentOf(scene);
    const editor = heightOf(field.rect) > scene.height * 0.2;
    const searchBar = y < 0.2 && scene.fields.length === 1 && !scene.inSettings;
    return submits ?? (editor || searchBar || kind === 'plain' ? undefined : 'unknown');
  }
  const composer = scene.lines.some(({ text, rect }) => scene.middle(rect).y > 0.5 && kindNamedBy(text) === 'message');
  const typed = typedLine(scene);
  const height = typed && scene.middle(typed.rect).y;
  if (kind === 'search') return buttons === 'send' && !typed ? 'send' : undefined;
  if (composer || buttons) return buttons ?? 'send';
  const editor = kind === 'note' || scene.inNotes;
  if (editor && (height ?? 0) < 0.8) return undefined;
  const searchBar = scene.lines.some(
    ({ text, rect }) => scene.middle(rect).y < 0.25 && lexicon.search().at(wordsOf(text)),
  );
  if (height === undefined ? searchBar && !scene.memory.run : height < 0.2) return undefined;
  return scene.memory.run ? 'send' : 'unknown';
}
