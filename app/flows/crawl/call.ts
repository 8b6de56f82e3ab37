import { z } from 'zod';
import { defineCall } from '../../calls/call.ts';
import { HarnessError } from '../../common/errors.ts';
import { gate } from '../../consent/services.ts';
import { keepingClaim } from '../claims.ts';
import { crawlShape, ENDINGS } from './result.ts';

export const crawl = defineCall({
  name: 'crawl',
  description: 'Explores one app, skipping whatever needs consent, and writes a report of its screens and faults.',
  args: z.object({
    package: z.string().trim().min(1).max(300).describe("The app's id or name."),
    max_depth: z.int().min(0).max(50).default(5).describe('The most taps from the first screen.'),
    budget: z.int().min(0).max(2000).default(25).describe('The most controls to try.'),
    output_dir: z.string().min(1).default('crawl').describe('Where crawl.json and report.html go.'),
  }),
  result: crawlShape.extend({ json: z.string(), html: z.string() }),
  effect: 'act',
  cli: {
    verb: 'crawl',
    text: ({ screens, taps, ended, problem = '', findings, json, html }) =>
      [
        `Screens: ${screens.length}. Controls tried: ${taps}. Findings: ${findings.length}. ${ENDINGS[ended]} ${problem}`.trim(),
        ...findings.map(({ kind, screen, detail }) => `  ${kind.padEnd(12)} ${screens[screen]?.title}: ${detail}`),
        json,
        html,
      ].join('\n'),
    exitCode: ({ ended }) => (ended === 'interrupted' ? 1 : 0),
  },
  async run(context, args) {
    const { signal, caller, services } = context;
    const phone = await context.phone();
    if (!phone.eyes.tree)
      throw new HarnessError(
        'Unsupported',
        `${phone.eyes.info.backend} cannot 'crawl': it has no tree to tell controls from text. Use Android or WebDriverAgent.`,
      );
    const bounds = await phone.eyes.ensure(signal);
    const app = (await phone.eyes.resolveApp?.(args.package, signal))?.id ?? args.package;
    const [{ Crawler }, { reportOf }] = await Promise.all([import('./crawler.ts'), import('./report.ts')]);
    const crawler = new Crawler(context, phone, { app, maxDepth: args.max_depth, budget: args.budget });
    const result = services.use(gate).redact(await keepingClaim(context, () => crawler.run()));
    const save = (name: string, text: string) => {
      const file = { name, bytes: Buffer.from(text) };
      // A long crawl is not thrown away for a folder that cannot be written to.
      return caller.saveFile({ ...file, path: `${args.output_dir}/${name}` }).catch((error: Error) => {
        caller.notice(`${error.message} It goes to a temporary folder instead.`);
        return caller.saveFile(file);
      });
    };
    return {
      ...result,
      json: await save('crawl.json', `${JSON.stringify(result, null, 2)}\n`),
      html: await save('report.html', reportOf(result, crawler.pictures, bounds.w / bounds.h)),
    };
  },
});
