export interface Brand {
  id: string;
  label: string;
  /** From Settings to the line that is tapped seven times. */
  unlock: [path: string, line: string];
  /** From Settings to Developer options. */
  options: string;
  /** What else this brand needs before it takes taps from a computer. */
  extra?: string;
}

export const BRANDS = [
  {
    id: 'pixel',
    label: 'Google Pixel',
    unlock: ['About phone', 'Build number'],
    options: 'System > Developer options',
  },
  {
    id: 'samsung',
    label: 'Samsung Galaxy',
    unlock: ['About phone > Software information', 'Build number'],
    options: 'Developer options, at the very bottom',
    extra: 'If debugging is greyed out, turn off Security and privacy > Auto Blocker first.',
  },
  {
    id: 'xiaomi',
    label: 'Xiaomi, Redmi or POCO',
    unlock: ['About phone', 'OS version (or MIUI version)'],
    options: 'Additional settings > Developer options',
    extra: 'Turn on “USB debugging (Security settings)”, then restart the phone.',
  },
  {
    id: 'oneplus',
    label: 'OnePlus, Oppo or Realme',
    unlock: ['About device > Version', 'Version number (or Build number)'],
    options: 'System & update (or Additional settings) > Developer options',
    extra: 'If you see “Disable permission monitoring” there, turn it on.',
  },
  {
    id: 'other',
    label: 'Another brand',
    unlock: ['About phone', 'Build number'],
    options: 'Developer options (search Settings for it)',
  },
] as const satisfies Brand[];
