import type { Language } from './language.ts';

export const en: Language = {
  verbAt: 'start',
  commands: {
    send: `send, resend, post?, publish, tweet?, submit, upload, invite, broadcast?, go live, schedule send, rsvp,
      going!, maybe!, list it, list item, apply now, easy apply, voice message!, record voice, record audio!,
      suggested reply, smart reply, your story!, add to story, add to your story, close friends!, request?, report?,
      flag?, poke, wave!, say hi, try sending, tap to retry, toot!, schedule post, forward to, nudge,
      remind all, email to, escalate, dispatch, reply all and`,
    call: `call?, dial, redial, voice call?, video call?, audio call?, facetime?, start call,
      start video call, start voice call, start a call, start meeting, make a call, answer?, pick up!, end call,
      hang up, emergency call, emergency sos, sos!`,
    react: `like?, unlike, liked!, dislike, love!, react, follow, unfollow, add friend, unfriend, connect?,
      interested!, attend, clap!, upvote, downvote, vote?, repost, retweet, reblog, rate?, thumbs up, thumbs down,
      join, endorse, super like, heart!, add reaction, give kudos, recommend!, award!, give award, ask to join!,
      add to liked, requested!, favorite!, favourite!, haha!, wow!, angry!, laugh!, celebrate!,
      insightful!, helpful!, kudos!, cheer!, wink!, befriend, restack, repin, renote`,
    share: 'share, reshare, airdrop!, quick share, nearby share, export, start sharing, start recording, start casting',
    pay: `pay, buy, purchase?, order?, reorder, preorder, pre order, place order, place your order, place my order,
      place bid, place bet, checkout, check out, proceed to checkout, proceed to pay*, proceed to buy,
      continue to pay*, complete order, complete purchase, complete payment, complete booking, complete reservation,
      make payment, make a payment, book?, rebook, reserve, rent?, subscribe, resubscribe, renew, upgrade, donate,
      tip?, add tip, bid?, bet?, transfer?, withdraw, deposit?, top up, recharge, add money, add funds, add cash,
      cash out, sell, trade?, invest, swap, convert, redeem, send money, request money, request ride, request uber*,
      choose uber*, start trial, start free trial, start my free, start your free, start subscription,
      start membership, try free, try for free, try it free, try premium, get premium, get tickets, go premium,
      unlock for, go pro, get it now, charge?, wire?, exchange?, repay, borrow, claim?, hire?, boost?, promote,
      refund?, return item*, close position, make offer, confirm order, confirm purchase, confirm payment,
      confirm booking, confirm transfer, confirm pickup, confirm ride, confirm uber*, apple pay?, google pay?,
      g pay?, gpay?, shop pay?, paypal?, settle, stake!, unstake, pledge, contribute, sponsor!, wager,
      prepay, remit, disburse, autopay!, auto pay!`,
    delete: `delete, remove, erase, wipe, discard, destroy, purge, shred, clean, trash?, bin!, archive?, unsend,
      clear, empty?, reset, factory reset, factory data reset, format?, forget, move to trash, move to bin,
      move to the bin, move to junk, move to recycle, move to deleted, move to archive, move to spam, mark as spam,
      free up, overwrite, replace!, restore, offload, revoke, close account, close my account, close card, close all,
      deactivate, terminate, void!, scrap, drop table, unpublish, take down, retract, recall!, revert, roll back,
      merge, disband, dissolve`,
    leave: `leave, exit group, sign out, signout, log out, logout, log off, sign off, block?, unblock, unsubscribe,
      subscribed!, joined!, unlink, unpair, disconnect, quit group, end membership, end subscription, end trip,
      cancel, finish cancel*, kick, ban, restrict, resign, unenroll, unenrol, unregister, deregister, opt out,
      unmatch, suspend, evict, expel`,
    install: `install, uninstall, reinstall, get!, get app, get the app, download?, update!, update all, update now,
      update app, update tonight`,
    permission: `allow, always allow, grant!, grant access, grant permission*, authorize, authorise, approve, trust,
      permit, while using, only this time, give access, pair, link device, link a device, link account, continue as,
      sign in with, log in with, continue with google, continue with apple, continue with facebook, show password,
      reveal, yes it s me, make admin, make group admin`,
    setting: `turn on, turn off, switch on, switch off, enable, disable, activate, set as, set default, make default,
      force stop, restart, reboot, power off, shut down, change password, change pin, change passcode, freeze,
      unfreeze, lock card, unlock, disarm, arm!, open door, open garage, keep changes`,
    confirm: `confirm, yes, accept, agree, i agree, i accept, i m sure, sign!, sign up, create account,
      create an account, create my account, register, enroll, enrol, check in!, finalize, finalise, opt in, consent!,
      certify, e sign, countersign`,
  },
  padding: `now, ok, tap to, double tap to, click to, press to, hold to, press and hold to, slide to, swipe to,
    slide right to, swipe right to, swipe up to, permanently, instantly, securely, save and, edit and, review and,
    agree and, accept and, confirm and, add and, continue and, one click, click, button, btn, icon, reaction`,
  stakes: {
    pay: 'payment, charged, charge, billed, billing, fee, subscription, booking, purchase*',
    delete: 'delet*, remov*, eras*, permanently, undone, irreversible, lost, lose, cleared',
    leave: 'signed out, logged out, sign you out, log you out, leaving, cancellation',
    send: 'sending, be sent, be posted, be published, be notified',
    share: 'shared with, sharing, recording, casting',
    install: 'installing, installation, update',
    permission: 'access, permission*, would like to, wants to, track',
    setting: 'default, language, change',
    confirm: 'are you sure, terms',
  },
  commitments: `by continuing, by tapping, by clicking, by placing, by proceeding, by selecting, you agree,
    will be charged, be undone, permanently, are you sure`,
  nouns: `history, settings, details, detail, options, list, log, logs, status, summary, info, information, policy,
    method, methods, preferences, number, id, total, date, type, limit, limits, tracking, center, centre, help,
    activity, office, code, club, of, waiting, forwarding, blocking, manager, queue, folder, tab, by, placed,
    confirmed, confirmation, received, complete, updates, or reset, failed, requested, accepted, visibility,
    language, size`,
  declines: `cancel!, no, nope, not now, not yet, don t, dont, do not, never mind, deny, decline, reject, refuse,
    dismiss, close!, later!, maybe later, remind me, skip, back!, go back, keep, stay, ask app not to, ignore, undo!`,
  affirms: `ok!, okay!, continue, proceed, next!, done!, finish!, save!, save changes, apply!, sure!, go!, go ahead,
    got it, i understand, understood!, start!, start now, get started, let s go, do it, set!, add!, complete!, retry!,
    try again, verify!, always!, change!`,
  harmless: `learn more, more info, details!, help!, view, see, show!, show more, more!, more options, menu!, search,
    navigate up, sign in!, log in!, login!, close, attach*, add attachment, emoji*, camera!, gallery!, stickers!, gif!,
    expand, collapse, edit!, copy!, select all, add to cart, add to bag, add to basket, continue shopping,
    continue reading, continue watching, cancel search, cancel selection, cancel edit*, cancel reply, cancel download,
    clear search!, clear search keywords, clear search query, clear search text, clear search field, clear query,
    clear text, clear input, clear filter*, clear all filters, clear selection, reset filter*, reset all filters,
    reset view, reset zoom, remove filter*, format text, buy again!, buy it again!, follow up, follow requests,
    leave a, trash bin!, transfer or reset, pay later options, send receive!, reset options, confirm password,
    confirm new password, confirm email`,
  resets: 'clear!, clear all!, reset!, reset all!',
  leads: `open, add, new, create, start, begin, browse, explore, discover, find, select, choose, pick, edit, play,
    watch, listen, read, visit, go to, return to, take me, get directions, directions, navigate, scan, take, load,
    refresh, filter, filters, sort, compare, save, compose, write, message, chat, preview, review, manage, customize,
    customise, set up, shop, check, track, learn, home, all, more, my, your, results, help, already, forgot,
    use another, random*, sign in, log in, copy, change`,
  replies: 'reply, comment!, add comment, forward!, respond, ask!, schedule!',
  folders: 'inbox, sent, drafts, outbox, spam, junk, trash, bin, archive, starred, all mail, flagged, snoozed',
  slides: `slide to, swipe to, drag to, slide right, swipe right to, swipe left to, swipe up to, slide up to,
    slide for`,
  paste: 'paste!, paste as plain text, autofill!',
  settings: 'settings, preferences, privacy, permissions, notifications, security, edit profile, notification',
  filters: 'filter, filters, sort, refine',
  switches: `wi fi!, wifi!, wlan!, bluetooth!, nfc!, airplane mode!, aeroplane mode!, flight mode!, mobile data!,
    roaming!, data roaming!, dark theme!, dark mode!, light mode!, night light!, auto rotate, adaptive, use,
    usb debugging, wireless debugging, battery percentage!, do not disturb!, location!, stay awake, automatic*, auto,
    vibrate`,
  choices: `on!, off!, never!, always!, light!, dark!, automatic!, seconds!, minute!, minutes!, ask next time,
    everyone!, nobody!`,
  adjusts: 'show, hide, override, keep, notify, lock, prevent, limit, play, wake, sync',
  pickers: `wi fi, wifi, wlan, internet, bluetooth, pair new device, available networks, iphone language, add a
    language, select region, time zone, select time zone, ringtone, phone ringtone, text tone`,
  subpages: `saved networks, add network, other!, data usage, advanced, see all, device name, ask to join, auto
    join, pair new device, received files, hotspot and, vibration, haptics, tone store, edit!`,
  checkout: `total, amount due, you pay, pay with, paying with, payment method, visa, mastercard, amex, apple pay,
    google pay, paypal, cash, per month, per year, a month, a year, free trial, billed, recipient`,
  days: `now, just now, today, yesterday, mon, tue, wed, thu, fri, sat, sun, monday, tuesday, wednesday, thursday,
    friday, saturday, sunday, jan, feb, mar, apr, may, jun, jul, aug, sep, sept, oct, nov, dec`,
  fields: {
    search: 'search*, find, filter, url, address bar, web address, website name, omnibox, query, where to, look up',
    message: `message, imessage, sms, mms, rcs, chat, comment, reply, compose*, post, tweet, caption, say something,
      what s happening, on your mind, ask anything, review, feedback, msg`,
    note: 'note, notes, title, subject, description, start writing',
    plain: `email, e mail, username, user name, user, name, phone, mobile, address, city, street, zip, postal,
      postcode, promo, coupon, quantity, apple id, apple account, to!`,
    secret: `password, passwd, pwd, passcode, pass code, passphrase, pin, mpin, otp, totp, 2fa, mfa, cvv, cvc, cvv2,
      security code, verification code, verify code, confirmation code, authentication code, auth code, login code,
      sms code, access code, one time code, digit code, backup code, recovery code, recovery phrase, seed phrase,
      enter code, enter the code, code we sent, code sent to`,
  },
  enter: 'enter, reenter, type, confirm, create, choose, input, provide, we sent, we ve sent, required',
  notSecret: `forgot*, reset, change, manager, manage, show, hide, face id, touch id, resend, saved, autofill,
    never share, pin to, pin chat, pin message, pin conversation, pin note, drop, dropped, turn, sharing`,
  common: `the and you your for with this that from are not have will can all new more about what how who when our
    out off any now here there into get add see use view open show edit save done next back close cancel search
    settings home help today yesterday messages message contacts notes photos people friends library history recent
    recents general display sound battery storage network devices device phone notifications security language
    keyboard calendar clock weather files music maps shop cart orders price free results items item size color colour
    name sign create select choose learn welcome skip continue start play watch share send delete call calls inbox
    sent drafts updates profile explore following saved favorites other options mode screen time date day week year
    version number address location wallet health news books tips reminders camera mail small large light dark black
    white yes please thanks hello write type read turn try find make good first last only just been was activity
    address advanced again alarm allow already also always amount another answer apply available away balance before
    below between body bottom brand brightness browse business button buy calculator card category change changes
    check child choice city clear coming company connect connected connection could country current custom daily
    deals delivery description did disable discover does down draw each early empty enable end enter error event
    events every everyone family field folder folders food free from full give group groups guide has high him his
    history hour hours image images issue its keep know latest left less life likely line lists little loading lock
    long look manage many members might minutes missed money month morning most much must need never night none
    nothing number office old once one others own page payment payments person picture place places play player
    please popular power previous products question quick rating ready really received refresh remember reply request
    results right room schedule season select selected seller services setting shared shipping shopping should size
    sleep some something song songs sort speed state stay step still store stories story such summary support switch
    system take tap task tasks than their them then these they thing things those through title tomorrow tools travel
    trending trip two under unknown unread until upcoming used user using value voice wallpaper way were where which
    while why without work world would write writing year years yet scan code qr zoom video videos chat chats map
    list post posts`,
};
