// Writes what derives from the catalogue. The build runs it.
import { mkdirSync, writeFileSync } from 'node:fs';
import { packageFile } from '../../app/common/package-files.ts';
import { declarationsOf } from './declarations.ts';
import { calls } from './describe.ts';

mkdirSync(packageFile('dist', 'types'), { recursive: true });
for (const [name, text] of Object.entries(declarationsOf(calls)))
  writeFileSync(packageFile('dist', 'types', name), text);
writeFileSync(packageFile('dist', 'catalogue.json'), JSON.stringify(calls));
