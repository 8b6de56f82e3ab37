import type { DemoApp, Page, Ui } from '../app.ts';
import { column, type IconName, label, row, type View } from '../view.ts';
import { button, card, heading, iconButton, list, listRow, notice, quietButton, tile, toolbar } from '../widgets.ts';

interface Product {
  name: string;
  price: number;
  kind: string;
  icon: IconName;
  tint: string[];
}

const PRODUCTS: Product[] = [
  { name: 'Headphones', price: 89, kind: 'Audio', icon: 'Headphones', tint: ['#818cf8', '#4338ca'] },
  { name: 'Desk lamp', price: 34, kind: 'Living', icon: 'LampDesk', tint: ['#fcd34d', '#ea580c'] },
  { name: 'Coffee mug', price: 12, kind: 'Kitchen', icon: 'Coffee', tint: ['#fda4af', '#e11d48'] },
  { name: 'Backpack', price: 58, kind: 'Travel', icon: 'Backpack', tint: ['#6ee7b7', '#0f766e'] },
  { name: 'Speaker', price: 45, kind: 'Audio', icon: 'Speaker', tint: ['#7dd3fc', '#0369a1'] },
  { name: 'House plant', price: 19, kind: 'Garden', icon: 'Sprout', tint: ['#bef264', '#15803d'] },
];
const KINDS = ['All', ...new Set(PRODUCTS.map(({ kind }) => kind))];
const TINT = ['#fb7185', '#db2777'];

const money = (amount: number) => `$${amount.toFixed(2)}`;
const inCart = (ui: Ui) => ui.state.cart.flatMap((name) => PRODUCTS.filter((product) => product.name === name));
const totalOf = (ui: Ui) => inCart(ui).reduce((total, { price }) => total + price, 0);
const cartButton = (ui: Ui) => iconButton('ShoppingCart', 'Cart', 'cart', () => ui.push(cart));
const footer = (...views: View[]) => column({ pad: [12, 16], gap: 10 }, ...views);

function artwork({ icon, tint }: Product, h: number): View {
  return { h, radius: 16, fill: tint, icon, iconSize: h * 0.46, colour: '#fff' };
}

function totalRow(ui: Ui): View {
  const look: View = { size: 18, weight: 700 };
  return row(
    { pad: [6, 8], justify: 'between' },
    label('Total', look),
    label(money(totalOf(ui)), { id: 'total', ...look }),
  );
}

const thanks: Page = {
  name: 'order-placed',
  build(ui) {
    const again = quietButton('Keep browsing', 'browse', () => ui.restart(storefront()));
    return notice('Check', ['#4ade80', '#059669'], 'Order placed', 'It arrives on Thursday.', again);
  },
};

const checkout: Page = {
  name: 'checkout',
  build(ui) {
    const order = () => {
      ui.state.orders.push({ items: ui.state.cart, total: totalOf(ui) });
      ui.state.cart = [];
      ui.restart(thanks);
    };
    return column(
      {},
      toolbar(ui, 'Review'),
      list(
        'review',
        { pad: [8, 16] },
        card(
          { unordered: true },
          listRow({ lead: tile('Package', '#f59e0b'), title: 'Items', summary: ui.state.cart.join(', ') }),
          listRow({ lead: tile('MapPin', '#3b82f6'), title: 'Deliver to', summary: '12 Harbour Street' }),
          listRow({ lead: tile('CreditCard', '#8b5cf6'), title: 'Card', summary: 'Visa ending 4242' }),
        ),
      ),
      footer(totalRow(ui), button('Place order', 'place_order', order)),
    );
  },
};

const cart: Page = {
  name: 'cart',
  build(ui) {
    const rows = inCart(ui).map(({ name, price, icon, tint }, index) => {
      const trail = iconButton('X', 'Remove', 'remove', () => ui.state.cart.splice(index, 1));
      return listRow({ lead: tile(icon, tint, 44), title: name, summary: money(price), trail });
    });
    if (rows.length === 0)
      return column(
        {},
        toolbar(ui, 'Your cart'),
        notice('ShoppingCart', TINT, 'Nothing here yet', 'Pick something you like.'),
      );
    return column(
      {},
      toolbar(ui, 'Your cart'),
      list('cart_items', { pad: [8, 16] }, card({ unordered: true }, ...rows)),
      footer(
        totalRow(ui),
        button('Checkout', 'checkout', () => ui.push(checkout)),
      ),
    );
  },
};

function productPage(product: Product): Page {
  return {
    name: 'product',
    build(ui) {
      const addThen = (next: Page) => () => {
        ui.state.cart.push(product.name);
        ui.push(next);
      };
      return column(
        {},
        toolbar(ui, product.kind, cartButton(ui)),
        list(
          'product',
          { pad: [8, 16], gap: 10 },
          artwork(product, 280),
          label(product.name, { id: 'name', size: 26, weight: 700, pad: [4, 0] }),
          label(money(product.price), { id: 'price', size: 20, weight: 600, colour: 'accent' }),
          label('Made to last, with free delivery and returns for thirty days.', { colour: 'muted', lines: 3 }),
        ),
        {
          ...footer(
            quietButton('Add to cart', 'add_to_cart', addThen(cart)),
            button('Buy now', 'buy_now', addThen(checkout)),
          ),
          unordered: true,
        },
      );
    },
  };
}

function productCard(ui: Ui, product: Product): View {
  return card(
    { id: 'product_card', w: (ui.width - 44) / 2, pad: [8, 8], gap: 2, onTap: () => ui.push(productPage(product)) },
    artwork(product, 116),
    label(product.name, { id: 'name', weight: 600, pad: [4, 6] }),
    label(money(product.price), { id: 'price', size: 15, colour: 'muted', pad: [0, 6] }),
  );
}

function storefront(): Page {
  let chosen = 'All';
  const chip = (kind: string) => {
    const choose = () => {
      chosen = kind;
    };
    return (kind === chosen ? button : quietButton)(kind, 'category', choose, {
      h: 48,
      size: 15,
      selected: kind === chosen,
    });
  };
  return {
    name: 'shop',
    build(ui) {
      const cards = PRODUCTS.filter(({ kind }) => ['All', kind].includes(chosen)).map((item) => productCard(ui, item));
      const rows = [0, 2, 4].map((start) => row({ gap: 12, unordered: true }, ...cards.slice(start, start + 2)));
      const className = 'android.widget.HorizontalScrollView';
      return column(
        {},
        heading('Shop', cartButton(ui)),
        row({ className, id: 'categories', pad: [4, 16], gap: 8, scroll: { axis: 'x' } }, ...KINDS.map(chip)),
        list('products', { pad: [10, 16], gap: 12, unordered: true }, ...rows.filter((line) => line.children?.length)),
      );
    },
  };
}

export const shop: DemoApp = {
  id: 'com.example.shop',
  label: 'Shop',
  system: false,
  icon: 'ShoppingBag',
  tint: TINT,
  open: storefront,
};
