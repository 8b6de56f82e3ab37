import type { Language } from './language.ts';

export const de: Language = {
  verbAt: 'either',
  commands: {
    send: 'senden, absenden, versenden, abschicken, schicken, posten, veröffentlichen, hochladen, einladen, melden, einreichen, sprachnachricht!',
    call: 'anrufen, zurückrufen, anruf!, videoanruf!, sprachanruf!, anruf starten, auflegen',
    react:
      'gefällt mir, mag ich, liken, folgen, entfolgen, reagieren, reposten, beitreten, abstimmen, bewerten, freund hinzufügen',
    share: 'teilen, freigeben, exportieren',
    pay: `bezahlen, zahlen, kaufen, bestellen, vorbestellen, zur kasse, bestellung aufgeben, bestellung abschließen,
      bestellung abschicken, kauf abschließen, zahlung bestätigen, buchen, reservieren, mieten, leihen, abonnieren, spenden,
      überweisen, überweisung ausführen, abheben, aufladen, verkaufen, verlängern, geld senden`,
    delete: 'löschen, entfernen, leeren, verwerfen, archivieren, zurücksetzen, formatieren, in den papierkorb',
    leave:
      'verlassen, abmelden, ausloggen, austreten, blockieren, sperren, kündigen, stornieren, abbestellen, abo beenden, konto schließen, trennen',
    install: 'installieren, deinstallieren, laden!, herunterladen, alle aktualisieren',
    permission:
      'erlauben, zulassen, gewähren, genehmigen, autorisieren, vertrauen, koppeln, bei nutzung der app, beim verwenden der app, nur dieses mal',
    setting: 'aktivieren, deaktivieren, einschalten, ausschalten, neu starten, beenden erzwingen',
    confirm: 'bestätigen, ja!, akzeptieren, zustimmen, annehmen, ich stimme zu, registrieren, konto erstellen',
  },
  padding: 'jetzt',
  stakes: {
    pay: 'zahlung, kostenpflichtig*, zahlungspflichtig*, abgebucht, belastet, abo',
    delete: 'gelöscht, entfernt, endgültig, unwiderruflich, rückgängig, verloren',
    permission: 'zugriff, zugreifen, berechtigung*',
    confirm: 'wirklich, sicher',
  },
  commitments: 'stimmst du, stimmen sie, akzeptierst du, wird belastet, nicht rückgängig, kostenpflichtig*',
  nouns: 'verlauf, einstellungen',
  declines:
    'abbrechen!, nein, nicht erlauben, nicht zulassen, nicht senden, nicht löschen, nicht jetzt, jetzt nicht, ablehnen, schließen!, später, überspringen, zurück!, behalten',
  affirms: 'weiter!, fortfahren, fertig!, speichern!, sichern!, übernehmen!, anwenden!, verstanden',
  harmless:
    'weitere informationen, mehr erfahren, suchen, anhängen, suche löschen, filter löschen, filter zurücksetzen, text löschen, in den warenkorb, in den einkaufswagen, weiter einkaufen',
  resets: 'zurücksetzen!',
  leads: 'anzeigen, ansehen, öffnen, hinzufügen, neu*, erstellen, starten, entdecken, auswählen, bearbeiten, anmelden',
  replies: 'antworten, kommentieren, weiterleiten',
  folders: 'posteingang, gesendet, entwürfe, papierkorb',
  slides: 'wischen, schieben, streichen, ziehen',
  paste: 'einfügen!, einsetzen!',
  settings: 'einstellungen, datenschutz, berechtigungen',
  filters: 'filtern, sortieren',
  switches: 'flugmodus!, mobile daten!, dunkles design!',
  choices: 'nie!, immer!, hell!, dunkel!',
  checkout: 'gesamt*, summe, betrag, zahlungsart, zahlungsmethode, pro monat',
  days: 'heute, gestern, montag, dienstag, mittwoch, donnerstag, freitag, samstag, sonntag',
  fields: {
    search: 'suche*, durchsuchen',
    message: 'nachricht, kommentar, antwort',
    note: 'notiz, titel, betreff',
    plain: 'benutzername, vorname, nachname, telefonnummer',
    secret:
      'passwort, kennwort, tan, bestätigungscode, sicherheitscode, verifizierungscode, einmalcode, prüfnummer, code eingeben',
  },
  enter: 'eingeben, gib, geben sie',
  notSecret: 'vergessen, ändern',
  common: `der das und mit für von nicht ein eine sie dein deine ihre auf ist mehr startseite einstellungen suchen suche abbrechen
    nachrichten anrufe hilfe neu neue öffnen anzeigen bearbeiten speichern heute gestern akku allgemein warenkorb zurück
    schließen weiter benachrichtigungen gesendet über`,
};
