import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { AdbLink, sh } from '../../app/phones/android/link.ts';
import { AdbServer } from '../../app/phones/android/server.ts';
import { describeWith } from '../support/programs.ts';
import { sharedServer, signal } from './rig.ts';

describeWith(['adb', 'sh'], 'the adb link', () => {
  const shared = sharedServer();
  const linked = async (options = {}) => {
    const phone = await shared.simulator.add(options);
    const server = new AdbServer({ host: '127.0.0.1', port: shared.simulator.server.port });
    return { phone, link: new AdbLink(server, phone.address) };
  };

  describe.each([
    ['shell v2', true],
    ['the old protocol', false],
  ])('over %s', (_, shellV2) => {
    test('gives output and the exit code', async () => {
      const { link } = await linked({ shellV2 });
      const { stdout, stderr, exitCode } = await link.shell('echo -n out; echo err >&2; exit 7 # comment', signal);
      expect([`${stdout}`, `${stderr}`, exitCode]).toEqual(shellV2 ? ['out', 'err\n', 7] : ['outerr\n', '', 7]);
      expect((await link.shell('false', signal)).exitCode).toBe(1);
      expect(await link.shell('cat', signal)).toMatchObject({ exitCode: 0 });
      await expect(link.run('ls /missing', signal)).rejects.toThrow(/`ls` failed: .*No such file/);
    });

    test('carries bytes unchanged both ways, however the replies are split', async () => {
      const { phone, link } = await linked({ shellV2 });
      const bytes = Buffer.concat([Buffer.from('\r\n\n\r\r\n\0'), randomBytes(200_000)]);
      await link.push(bytes, '/data/local/tmp/a b', signal);
      expect((await link.exec("cat '/data/local/tmp/a b'", signal)).equals(bytes)).toBe(true);
      phone.files.set('/small', bytes.subarray(0, 40));
      for (const packetBytes of [1, 2, 3, 7]) {
        phone.faults = { packetBytes };
        expect((await link.shell('cat /small', signal)).stdout).toEqual(bytes.subarray(0, 40));
      }
    });

    test('passes any text as one word', async () => {
      const { phone, link } = await linked({ shellV2 });
      phone.programs.set('words', ({ args, out }) => out(JSON.stringify(args)));
      const word = fc.string({ unit: fc.constantFrom(...'a \'"`$\\;&|()<>#*~=!{}\n\té😀') });
      const property = fc.asyncProperty(word, word, async (first, second) => {
        expect(JSON.parse(await link.run(sh`words ${first} ${second}`, signal))).toEqual([first, second]);
      });
      await fc.assert(property, { seed: 4, numRuns: 60 });
    });

    test('refuses a command that is too long, and the server lives on', async () => {
      const { link } = await linked({ shellV2 });
      const long = `echo ${'x'.repeat(shellV2 ? 70_000 : 5000)}`;
      await expect(link.shell(long, signal)).rejects.toMatchObject({ name: 'LimitExceeded' });
      expect(await link.run('echo ok', signal)).toBe('ok\n');
    });

    test('an unplug during a command is never taken for its end', async () => {
      const { phone, link } = await linked({ shellV2 });
      phone.on('program', ([name]) => name === 'sleep' && phone.cut());
      await expect(link.shell('echo a; sleep 60', signal)).rejects.toMatchObject({ name: 'DeviceDisconnectedError' });
    });
  });

  test.each([
    sh`echo ${`it's "$HOME" \`id\` ;&|`} ${''} ${'two  words'}`,
    'A=1; echo "$A  $(echo b   c)" $(echo "d   e") `echo f` \\$A',
    'false && echo a || echo b; (exit 3); echo $?; exit 4; echo c',
    '(echo one; echo two >&2) 2>&1 | grep -v one | head -n 1 # comment',
    'echo a & wait; sh -c "echo \\"b\\"; exit 2"',
  ])('the simulated shell agrees with a real one on %s', async (command) => {
    const { link } = await linked();
    const real = spawnSync('sh', ['-c', command], { encoding: 'utf8' });
    const { stdout, exitCode } = await link.shell(command, signal);
    expect([String(stdout), exitCode]).toEqual([real.stdout, real.status]);
  });

  test('a timeout hangs up on the command', async () => {
    const { phone, link } = await linked();
    await link.run('true', signal);
    const stop = new AbortController();
    const hungUp = new Promise((resolve) =>
      phone.programs.set('hang', (process) => {
        stop.abort(new Error('stopped'));
        return once(process.signal, 'abort').then(resolve);
      }),
    );
    await expect(link.shell('hang', stop.signal)).rejects.toThrow('stopped');
    await hungUp;
    await expect(link.shell('sleep 60', signal, 20)).rejects.toMatchObject({ name: 'ActionTimeoutError' });
  });

  test('opens a socket on the phone once something listens there', async () => {
    const { phone, link } = await linked();
    await expect(link.open('localabstract:echo', signal)).rejects.toMatchObject({ data: { refused: true } });
    phone.sockets.set('localabstract:echo', (stream) => stream.pipe(stream));
    const socket = await link.open('localabstract:echo', signal);
    socket.write('ping');
    expect(String(await once(socket, 'data'))).toBe('ping');
    socket.destroy();
  });

  test('says why a push failed', async () => {
    const { phone, link } = await linked();
    phone.faults.storageFull = true;
    await expect(link.push(Buffer.alloc(9), '/sdcard/a', signal)).rejects.toThrow(/No space left/);
  });
});
