import { z } from 'zod';
import { defineCall } from '../../calls/call.ts';
import { ops } from '../../calls/raw.ts';
import { HarnessError } from '../../common/errors.ts';
import { policy } from '../../consent/policy.ts';
import { approvedSetting } from '../../consent/services.ts';
import { defineSetting } from '../../store/settings.ts';

const asLines = (result: object) =>
  Object.entries(result)
    .map(([key, value]) => `${key}: ${value}`)
    .join('\n');

const efficiencyReport = defineCall({
  name: 'efficiency_report',
  description: "This agent's steps and their times.",
  args: z.object({ optimal_steps: z.int().min(1).default(5) }),
  result: z.object({
    steps_executed: z.number(),
    max_budget: z.number(),
    budget_remaining: z.number(),
    avg_step_latency_ms: z.number(),
    total_execution_ms: z.number(),
    efficiency_score: z.string(),
  }),
  effect: 'read',
  helper: false,
  cli: { verb: 'report', text: asLines },
  mcp: { tool: 'phone_efficiency_report' },
  async run({ tally: { actions, actingMs }, services }, { optimal_steps }) {
    const budget = services.use(policy).topic.getState().stepBudget;
    return {
      steps_executed: actions,
      max_budget: budget,
      budget_remaining: Math.max(0, budget - actions),
      avg_step_latency_ms: Math.round(actingMs / Math.max(1, actions)),
      total_execution_ms: Math.round(actingMs),
      efficiency_score: `${(Math.min(1, optimal_steps / Math.max(1, actions)) * 100).toFixed(1)}%`,
    };
  },
});

const healthCheck = defineCall({
  name: 'health_check',
  description: "The phone's identity, state and capabilities.",
  args: z.object({}),
  result: z.object({
    device_id: z.string(),
    platform: z.string(),
    model: z.string().nullable(),
    os_version: z.string().nullable(),
    screen_resolution: z.string().nullable(),
    is_connected: z.boolean(),
    state: z.string(),
    battery_level: z.number().nullable(),
    active_package: z.string().nullable(),
    capabilities: z.array(z.string()),
  }),
  effect: 'read',
  helper: false,
  mcp: { tool: 'phone_health_check' },
  async run(context) {
    const { signal } = context;
    const { eyes } = await context.phone();
    const state = await eyes.state(signal);
    const connected = state === 'ready' || state === 'locked';
    const [bounds, health, app] = connected
      ? await Promise.all([eyes.bounds(signal), eyes.health?.(signal), eyes.currentApp?.(signal)])
      : [];
    return {
      device_id: eyes.info.id,
      platform: eyes.info.os,
      model: health?.model ?? eyes.info.label,
      os_version: health?.osVersion ?? null,
      screen_resolution: bounds ? `${bounds.w}x${bounds.h}` : null,
      is_connected: connected,
      state,
      battery_level: health?.batteryPercent ?? null,
      active_package: app ?? null,
      capabilities: await context.call(ops, {}),
    };
  },
});

export const pythonSetting = defineSetting({
  key: 'mcp.python',
  description: 'Let an MCP agent run Python, which can do anything on this computer that you can.',
  default: false,
  guarded: true,
});

const requirePython = defineCall({
  name: 'require_mcp_python',
  description: 'Fails unless the owner has turned on Python over MCP.',
  args: z.object({}),
  result: z.void(),
  effect: 'manage',
  helper: false,
  async run({ services, signal }) {
    if (await approvedSetting(services, pythonSetting, signal)) return;
    const message =
      'Python is off over MCP, since it can do anything on this computer. Write the script in TypeScript, or ask the owner to turn on mcp.python in Settings.';
    throw new HarnessError('ConsentDenied', message, { reason: 'refused' });
  },
});

export const statusCalls = [efficiencyReport, healthCheck, requirePython];
