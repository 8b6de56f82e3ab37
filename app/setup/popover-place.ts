interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

const GAP = 6;

/** Centred on the tray icon and kept inside the work area, which puts it beside the bar on whichever edge that is. */
export function popoverPlace(icon: Box, area: Box, { width, height }: Pick<Box, 'width' | 'height'>): Box {
  const within = (at: number, start: number, room: number) =>
    Math.round(Math.max(start + GAP, Math.min(at, start + room - GAP)));
  const above = icon.y > area.y + area.height / 2;
  return {
    x: within(icon.x + (icon.width - width) / 2, area.x, area.width - width),
    y: within(above ? icon.y - height - GAP : icon.y + icon.height + GAP, area.y, area.height - height),
    width,
    height,
  };
}
