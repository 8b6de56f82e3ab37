export interface Conversation {
  name: string;
  when: string;
  messages: { mine: boolean; text: string; status?: 'Sending…' | 'Delivered' }[];
}

/** Everything that the demo phone's apps remember, as plain data. */
export function initialState() {
  const theirs = (text: string) => ({ mine: false, text });
  const mine = (text: string) => ({ mine: true, text });
  const conversations: Conversation[] = [
    {
      name: 'Sam Rivera',
      when: '9:32',
      messages: [
        theirs('Lunch at the harbour today?'),
        mine('Yes please! Noon works.'),
        theirs('Great, I got us a table by the window.'),
        theirs('Are you close?'),
      ],
    },
    { name: 'Priya Nair', when: '8:15', messages: [mine('How was the hike?'), theirs('The view was worth it')] },
    { name: 'Mum', when: 'Tue', messages: [theirs('The tomatoes are finally red')] },
    { name: 'Jonas Weber', when: 'Tue', messages: [theirs('Thanks for the lift!'), mine('Any time')] },
    { name: 'Book club', when: 'Mon', messages: [theirs('Chapter nine for Thursday')] },
    { name: 'Harbour Bank', when: 'Sun', messages: [theirs('Your verification code is 482913')] },
  ];
  return {
    conversations,
    /** The messages that have left the phone. */
    sent: [] as { to: string; text: string }[],
    calls: [] as string[],
    notes: [
      { title: 'Groceries', body: 'Oat milk, lemons, basil, sourdough' },
      { title: 'Trip ideas', body: 'Lisbon in May. Night train to Vienna.' },
      { title: 'Books to read', body: 'Piranesi, The Overstory, Middlemarch' },
    ],
    cart: [] as string[],
    orders: [] as { items: string[]; total: number }[],
    switches: {
      'Wi-Fi': true,
      Bluetooth: false,
      'Airplane mode': false,
      'Dark theme': false,
      'Auto-rotate': true,
      'Do Not Disturb': false,
      'Battery Saver': false,
      'Automatic time': true,
      'High contrast': false,
    },
    /** The address that the sign-in form was completed with. */
    signedInAs: null as string | null,
    likedPhotos: [] as number[],
    sketch: { colour: 'Blue', zoom: 1, strokes: [] as { colour: string; points: { x: number; y: number }[] }[] },
    visited: [] as string[],
    /** The ids of apps that have crashed, in order. */
    crashes: [] as string[],
  };
}

export type DemoState = ReturnType<typeof initialState>;
