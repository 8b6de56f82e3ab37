// npm run bench [-- start-up | CALL...]
import { printMachine } from './figures.ts';
import { calls } from './interfaces/calls.ts';
import { startUp } from './interfaces/start-up.ts';

const only = process.argv.slice(2);
printMachine();
if (only.length === 0 || only.includes('start-up')) await startUp();
if (only.join() !== 'start-up') await calls(only);
