import { writeFileSync } from 'node:fs';
import { packageFile } from '../../app/common/package-files.ts';
import { reference } from './reference.ts';

writeFileSync(packageFile('docs', 'reference.md'), reference());
