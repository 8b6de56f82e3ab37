import type { Language } from './language.ts';

/**
 * The commonest commands of languages that share a script with a known one: Dutch, Turkish, Polish, Indonesian,
 * Vietnamese, the Nordic languages, Czech, Romanian, Hungarian and Ukrainian. These languages still count as unknown;
 * the list catches their buttons on a screen that is otherwise in a known language.
 */
export const others: Language = {
  verbAt: 'either',
  commands: {
    send: `verzenden, versturen, verstuur, verzend, plaatsen, gönder, wyślij, opublikuj, kirim, gửi, skicka, lähetä,
      odeslat, trimite, küldés, надіслати, відправити`,
    share: 'delen, paylaş, udostępnij, bagikan, chia sẻ, sdílet, поділитися',
    pay: `betalen, betaal, kopen, koop, afrekenen, satın al, öde!, ödeme yap, sipariş ver, zapłać, kup, kupuję, zamów,
      zamawiam, bayar, beli, thanh toán, mua ngay, đặt hàng, betala, betal, köp, køb, kjøp, maksa, osta, zaplatit,
      koupit, plătește, cumpără, fizetés, сплатити, оплатити, купити`,
    delete: `verwijderen, verwijder, wissen!, sil, kaldır, usuń, hapus, xóa, radera, ta bort, slet, slett, poista,
      smazat, odstranit, șterge, törlés, видалити`,
    leave: 'uitloggen, afmelden, çıkış yap, wyloguj, keluar, đăng xuất, logga ut, вийти',
    install: 'installeren, yükle, zainstaluj, instal, installera, встановити',
    permission: 'toestaan, izin ver, zezwól, izinkan, cho phép, tillåt, tillad, tillat, salli, povolit, дозволити',
    confirm: 'bevestigen, onayla, potwierdź, konfirmasi, xác nhận, bekräfta, підтвердити',
  },
};
