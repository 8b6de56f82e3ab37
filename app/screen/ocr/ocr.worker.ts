import { parentPort, workerData } from 'node:worker_threads';
import { type Picture, Recogniser } from './recogniser.ts';
import { startTesseract } from './tesseract.ts';

// One picture at a time. A failure ends the thread, and the host starts another for the next picture.
const recogniser = new Recogniser(await startTesseract(workerData));
parentPort?.on('message', async (picture: Picture) => parentPort?.postMessage(await recogniser.recognise(picture)));
