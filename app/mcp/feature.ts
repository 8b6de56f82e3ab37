import { defineFeature } from '../common/feature.ts';
import { lookingCalls } from './tools/looking.ts';
import { navigatingCalls } from './tools/navigating.ts';
import { pythonSetting, statusCalls } from './tools/status.ts';
import { touchingCalls } from './tools/touching.ts';

/** The calls that take one step and report what changed: the MCP tools and the direct commands. */
export const mcp = defineFeature({
  name: 'mcp',
  calls: [...lookingCalls, ...touchingCalls, ...navigatingCalls, ...statusCalls],
  settings: [pythonSetting],
});
