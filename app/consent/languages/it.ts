import type { Language } from './language.ts';

export const it: Language = {
  verbAt: 'start',
  commands: {
    send: 'invia, inviare, manda, inoltra, pubblica, invita, segnala, messaggio vocale!',
    call: 'chiama, richiama, videochiama, videochiamata!, chiamata vocale, chiamata!',
    react:
      'mi piace, non mi piace, segui, non seguire più, smetti di seguire, reagisci, ripubblica, unisciti, partecipa, vota, aggiungi agli amici',
    share: 'condividi, esporta',
    pay: `paga, pagare, acquista, compra!, compra ora, compralo, ordina!, ordina ora, effettua ordine, effettua l ordine, effettua il pagamento,
      procedi all ordine, procedi al pagamento, procedi all acquisto, completa l acquisto, conferma ordine, conferma pagamento,
      prenota, noleggia, abbonati, iscriviti, dona!, dona ora, trasferisci, preleva, ricarica, vendi, rinnova, invia denaro, invia bonifico`,
    delete:
      'elimina, cancella, rimuovi, svuota, scarta, archivia, ripristina, reimposta, inizializza, formatta, dimentica, sposta nel cestino',
    leave: `esci, abbandona, disconnetti*, blocca, disdici, annulla, chiudi account`,
    install: 'installa, disinstalla, ottieni!, scarica, aggiorna tutto',
    permission: 'consenti, autorizza, concedi, approva, abbina, mentre usi, solo questa volta',
    setting: 'attiva, disattiva, abilita, disabilita, riavvia, spegni, forza interruzione',
    confirm: 'conferma, sì!, accetta, accetto, registrati, crea account',
  },
  padding: 'scorri per, trascina per, tocca per, salva e, conferma e',
  stakes: {
    pay: 'addebit*, abbonamento, acquist*',
    delete: 'cancellar*, cancellat*, rimoss*, rimuovere, irreversibile',
    leave: 'uscire',
    permission: 'acceder*, accesso, consentire',
    confirm: 'sei sicur*, vuoi davvero',
  },
  commitments: 'continuando, accetti, verrà addebitat*',
  nouns: 'cronologia, impostazioni, dettagli, opzioni',
  declines: 'annulla!, non consentire, non ora, rifiuta, nega, chiudi!, più tardi, salta, indietro, mantieni',
  affirms: 'continua, prosegui, procedi, avanti!, fine!, fatto!, salva!, applica!, ho capito',
  harmless:
    'scopri di più, cerca, allega, cancella ricerca, cancella filtri, rimuovi filtri, cancella testo, aggiungi al carrello',
  resets: 'cancella!, reimposta!',
  leads: 'vedi, mostra, apri, aggiungi, nuovo, nuova, crea, inizia, scopri, scegli, seleziona, modifica, accedi',
  replies: 'rispondi, commenta',
  folders: 'posta in arrivo, inviati, bozze, cestino',
  slides: 'scorri per, trascina per',
  paste: 'incolla!',
  settings: 'impostazioni, autorizzazioni',
  filters: 'filtri, filtra',
  switches: 'modalità aereo!, dati mobili!, tema scuro!',
  choices: 'mai!, chiaro!, scuro!',
  checkout: 'totale, importo, metodo di pagamento, al mese',
  days: 'oggi, ieri, lunedì, martedì, mercoledì, giovedì, venerdì, sabato, domenica',
  fields: {
    search: 'cerca, ricerca',
    message: 'messaggio, commento, risposta',
    note: 'titolo, oggetto',
    plain: 'cognome, utente, indirizzo',
    secret:
      'codice di verifica, codice di sicurezza, codice di accesso, codice segreto, inserisci il codice, inserisci codice',
  },
  enter: 'inserisci, digita, immetti',
  notSecret: 'dimenticat*, cambia',
  common: `gli della delle una con che più tuo tua non tutti sono questo impostazioni cerca annulla messaggi chiamate contatti aiuto
    nuovo nuova apri vedi modifica salva oggi ieri schermo batteria notifiche informazioni carrello indietro chiudi inviati`,
};
