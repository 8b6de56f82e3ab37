import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { withoutEcho } from '../../app/mcp/tools/no-echo.ts';
import { DRAFT, deviceOf } from '../support/demo.ts';
import { bin, startTestHost } from '../support/host.ts';

let host;
let device;
let client;
beforeAll(async () => {
  host = await startTestHost({ env: { MY_API_KEY: 'leak', OTHER: 'kept' } });
  device = await deviceOf(host);
  client = new Client({ name: 'Test client', version: '1' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [bin, 'mcp'], env: host.env }));
});
afterEach(() => {
  host.owner.close();
  device.reset();
});
afterAll(async () => {
  await client.close();
  await host.close();
});

async function tool(name, args = {}, options = {}) {
  const { content, isError } = await client.callTool({ name: `phone_${name}`, arguments: args }, undefined, options);
  return { ...JSON.parse(content[0].text), isError: Boolean(isError), pictures: content.slice(1) };
}

describe('the MCP server', () => {
  test('has the 18 tools and ours, annotated, with 3 resources and 3 prompts', async () => {
    const { tools } = await client.listTools();
    const names = `observe tap type swipe press_key open_app assert_state wait_for open_url open_settings set_clipboard get_clipboard
      save_screenshot dismiss_dialog long_press double_tap efficiency_report health_check list choose scroll walk_list ask_human exec`;
    expect(tools.map(({ name }) => name).sort()).toEqual(
      names
        .split(/\s+/)
        .map((name) => `phone_${name}`)
        .sort(),
    );
    const hints = Object.fromEntries(tools.map(({ name, annotations }) => [name, annotations]));
    expect(hints).toMatchObject({
      phone_observe: { readOnlyHint: true },
      phone_tap: { destructiveHint: true },
      phone_save_screenshot: { destructiveHint: false },
    });
    expect(JSON.stringify(tools).length).toBeLessThan(10_000);

    const read = async (uri) => (await client.readResource({ uri })).contents[0].text;
    expect(JSON.parse(await read('phone://device/status'))).toMatchObject({
      device_id: 'demo',
      is_connected: true,
      capabilities: expect.arrayContaining(['tree']),
    });
    expect(await read('phone://screen/dom')).toMatch(/\[\d+\].*"Messages"/);
    expect(JSON.parse(await read('phone://diagnostics/efficiency'))).toHaveProperty('budget_remaining');
    expect((await client.listPrompts()).prompts).toHaveLength(3);
    const prompt = await client.getPrompt({
      name: 'mobile_flow_qa',
      arguments: { target_flow: 'sign up', expected_outcome: 'welcome' },
    });
    expect(prompt.messages[0].content.text).toContain('sign up');
  });

  test('observes with images, taps by index, and refuses that index afterwards', async () => {
    const seen = await tool('observe', { include_som_image: true, include_raw_image: true });
    expect(seen.pictures.map(({ type, mimeType }) => `${type} ${mimeType}`)).toEqual([
      'image image/jpeg',
      'image image/jpeg',
    ]);
    expect(seen.image_mapping).toMatch(/To tap/);
    const target = {
      index: Number(/\[(\d+)\][^\n]*"Settings"/.exec(seen.compact_dom)[1]),
      observation_generation: seen.observation_generation,
    };
    expect(await tool('tap', target)).toMatchObject({ status: 'success', foreground_app: 'com.android.settings' });
    expect(await tool('tap', target)).toMatchObject({
      isError: true,
      error: 'StaleObservationError',
      expected_generation: target.observation_generation,
    });
  });

  test.each([
    ['tap', { index: 1 }, 'MissingObservationGeneration'],
    ['tap', { text: 'No such label' }, 'ElementNotFoundError'],
    ['tap', { text: 'e' }, 'AmbiguousTargetError'],
    ['tap', { x: 'left', y: 1 }, 'BadArgument'],
    ['swipe', {}, 'BadArgument'],
    ['open_url', { url: 'tel:112' }, 'BadArgument'],
    ['assert_state', { assert_text_absent: ['Messages'] }, 'AssertionFailedError'],
    ['dismiss_dialog', {}, 'ElementNotFoundError'],
    ['exec', { code: '1', timeout_seconds: 1 }, 'BadArgument'],
    ['get_clipboard', {}, 'ConsentDenied'],
  ])('%s %j is %s, with a suggestion', async (name, args, error) => {
    expect(await tool(name, args)).toMatchObject({
      isError: true,
      error,
      message: expect.any(String),
      suggestions: [expect.any(String)],
    });
  });

  test('a no that may pass is not called final', async () => {
    const final = expect.stringContaining('Do not try another way');
    expect(await tool('get_clipboard')).toMatchObject({
      reason: 'nobody-attached',
      suggestions: expect.not.arrayContaining([final]),
    });
    const [denied] = await Promise.all([tool('get_clipboard'), host.owner.answer('deny')]);
    expect(denied.suggestions).toEqual([final]);
  });

  test('types without echo, and confirm_destructive approves nothing', async () => {
    await tool('open_app', { app_name: 'Messages' });
    await tool('tap', { text: 'Sam Rivera' });
    await tool('tap', { text: 'Message' });
    const typed = await tool('type', { text: 'Meet at the harbour' });
    expect(JSON.stringify(typed)).not.toMatch(/harbour/);
    expect(device.focusedText).toBe('Meet at the harbour');
    await tool('type', { text: 'Soon' });
    expect(await tool('tap', { text: 'Send', confirm_destructive: true })).toMatchObject({
      error: 'ConsentDenied',
      reason: 'nobody-attached',
    });
    expect(device.focusedText).toBe('Soon');
  });

  test('taps again, once, when a harmless tap changed nothing', async () => {
    const swallowed = vi.spyOn(device, 'tap').mockImplementationOnce(() => {});
    const result = await tool('tap', { text: 'Settings', verify: { assert_app_package: 'com.android.settings' } });
    expect([result.status, swallowed.mock.calls.length]).toEqual(['success', 2]);
    swallowed.mockRestore();
  });

  test('reports progress while a prompt waits, and never repeats the approved tap', async () => {
    await tool('exec', { code: DRAFT });
    const swallowed = vi.spyOn(device, 'tap').mockImplementation(() => {});
    const asked = host.owner.answerAll('once');
    const progress = [];
    const result = await tool(
      'tap',
      { text: 'Send', verify: { assert_text_present: ['Never'] } },
      { onprogress: ({ message }) => progress.push(message) },
    );
    expect([result.error, swallowed.mock.calls.length, asked.length]).toEqual(['AssertionFailedError', 1, 1]);
    expect(asked[0].agent.name).toBe('Test client');
    expect(progress[0]).toMatch(/owner/);
    swallowed.mockRestore();
  });

  test('withdraws the prompt of a cancelled call', async () => {
    await tool('exec', { code: DRAFT });
    const cancel = new AbortController();
    const prompted = host.owner.nextPrompt();
    const tapping = tool('tap', { text: 'Send' }, { signal: cancel.signal }).catch(() => 'cancelled');
    await prompted;
    cancel.abort();
    expect(await tapping).toBe('cancelled');
    await host.owner.topic('consent.prompts', ({ prompts }) => prompts.length === 0);
    expect(device.focusedText).toBe('On my way');
  });

  test('walks a list, waits, saves a screenshot and chooses another phone', async () => {
    await tool('open_app', { app_name: 'Contacts' });
    const { items, stop } = await tool('walk_list', { max_scrolls: 2 });
    expect([items.length > 15, stop]).toEqual([true, 'max-scrolls']);
    expect(await tool('walk_list', { until_text: items[5], direction: 'up' })).toMatchObject({ stop: 'found' });
    expect(await tool('wait_for', { text_present: ['Never'], timeout_ms: 0 })).toMatchObject({
      isError: false,
      status: 'timeout_reached',
      passed: false,
    });
    const saved = await tool('save_screenshot', { output_path: 'a.png' });
    expect(saved).toMatchObject({ saved_path: join(host.env.PH_AGENT_WORKSPACE, 'a.png'), width: device.width });
    await tool('choose', { id: 'demo:two' });
    expect(await tool('health_check')).toMatchObject({ device_id: 'demo:two' });
    expect((await tool('list')).result.map(({ id }) => id)).toEqual(expect.arrayContaining(['demo', 'demo:two']));
    await tool('choose', { id: 'demo' });
  });
});

describe('phone_exec', () => {
  test('runs TypeScript, caps its output and attaches its screenshot', async () => {
    const result = await tool('exec', {
      code: 'await screenshot(); console.error("e".repeat(9000) + "end"); print("x".repeat(60000));',
    });
    expect(result).toMatchObject({
      success: true,
      exit_code: 0,
      workspace: host.env.PH_AGENT_WORKSPACE,
      pictures: [{ type: 'image' }],
    });
    expect([result.output.length, result.stderr.length, result.stderr.endsWith('end\n')]).toEqual([50_000, 4000, true]);
    expect(existsSync(result.screenshots[0])).toBe(true);
  });

  test('runs Python only once the owner has turned it on, with no secrets in its environment', async () => {
    const script = {
      language: 'python',
      code: 'import os\nscreenshot()\nprint(os.environ.get("MY_API_KEY"), os.environ["OTHER"], current_app())',
    };
    expect(await tool('exec', script)).toMatchObject({ error: 'ConsentDenied' });
    await host.cli(['config', 'set', 'mcp.python', 'true']);
    expect(await tool('exec', script)).toMatchObject({ error: 'ConsentDenied' });
    await host.owner.command('settings.set', { key: 'mcp.python', value: true });
    expect(await tool('exec', script)).toMatchObject({
      success: true,
      output: expect.stringMatching(/\.png\nNone kept com/),
      pictures: [{ type: 'image' }],
    });
  });
});

test('an echo is hidden whole, cut short or escaped, and other labels stay', () => {
  const seen = '[1] Field "Say \\"hi\\" to the whole t…"+9 focused\n[2] Button "Send"\n[3] "Sam"';
  expect(withoutEcho(seen, 'Say "hi" to the whole team today')).toBe(
    '[1] Field "<typed>"+9 focused\n[2] Button "Send"\n[3] "Sam"',
  );
  expect(withoutEcho('[1] Field "S"\n[2] "Send"', 'S')).toBe('[1] Field "<typed>"\n[2] "Send"');
  expect(withoutEcho('[1] "No results for tea"\n[2] "No Results"', 'results')).toBe(
    '[1] "No <typed> for tea"\n[2] "No Results"',
  );
});
