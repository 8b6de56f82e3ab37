import type { Language } from './language.ts';

export const fr: Language = {
  verbAt: 'start',
  commands: {
    send: 'envoyer, envoyez, renvoyer, publier, poster!, soumettre, inviter, signaler, postuler, message vocal!',
    call: 'appeler, rappeler, appel!, appel vidéo, appel vocal, appel audio, décrocher, raccrocher',
    react:
      'j aime, je n aime, aimer, suivre, ne plus suivre, réagir, republier, rejoindre, voter, noter, ajouter comme ami',
    share: 'partager, exporter',
    pay: `payer, payez, acheter, achetez, commander, passer la commande, passer commande, passer votre commande,
      valider la commande, valider ma commande, valider le paiement, finaliser, confirmer le paiement, régler, réserver,
      louer, s abonner, abonnez vous, souscrire, faire un don, virer, transférer, effectuer le virement,
      faire un virement, recharger, vendre, renouveler`,
    delete:
      'supprimer, effacer, retirer, vider, archiver, réinitialiser, formater, oublier, placer dans la corbeille, mettre à la corbeille',
    leave: `quitter, se déconnecter, me déconnecter, déconnecter, déconnexion, bloquer, se désabonner, se désinscrire, résilier,
      annuler, fermer le compte`,
    install: 'installer, désinstaller, obtenir!, télécharger, mettre à jour, tout mettre à jour',
    permission:
      'autoriser, toujours autoriser, accorder, approuver, se fier, associer, lorsque vous utilisez, uniquement cette fois',
    setting: 'activer, désactiver, redémarrer, éteindre, forcer l arrêt',
    confirm: 'confirmer, oui, accepter, j accepte, valider, signer, s inscrire, créer un compte',
  },
  padding:
    'glisser pour, glissez pour, faites glisser pour, appuyez pour, enregistrer et, confirmer et, valider et, tout',
  stakes: {
    pay: 'paiement, débité*, factur*, abonnement, achat',
    delete: 'supprim*, suppression, effac*, définitiv*, irréversible, perdu*',
    permission: 'accéder, accès, autorisation*',
    confirm: 'êtes vous sûr*, voulez vous vraiment',
  },
  commitments: 'en continuant, vous acceptez, sera débité*, irréversible',
  nouns: 'historique, paramètres, détails',
  declines: 'annuler!, non, ne pas, pas maintenant, refuser, fermer!, plus tard, ignorer, retour!, conserver',
  affirms: 'continuer, poursuivre, suivant!, terminé!, terminer!, enregistrer!, appliquer!, d accord, compris',
  harmless: `en savoir plus, rechercher, joindre, effacer la recherche, effacer les filtres, effacer le texte, ajouter au panier,
    continuer mes achats, suivre ma commande, suivre le colis`,
  resets: 'effacer!, réinitialiser!',
  leads:
    'voir, afficher, ouvrir, ajouter, nouveau, nouvelle, créer, commencer, découvrir, choisir, sélectionner, modifier, se connecter',
  replies: 'répondre, commenter',
  folders: 'boîte de réception, envoyés, brouillons, corbeille',
  slides: 'glisser pour, glissez pour, faites glisser, balayez pour',
  paste: 'coller!',
  settings: 'paramètres, réglages, confidentialité, autorisations',
  filters: 'filtres, filtrer, trier',
  switches: 'mode avion!, données mobiles!, thème sombre!, utiliser',
  choices: 'jamais!, toujours!, clair!, sombre!',
  checkout: 'montant, moyen de paiement, mode de paiement, par mois',
  days: 'hier, aujourd hui, lundi, mardi, mercredi, jeudi, vendredi, samedi, dimanche',
  fields: {
    search: 'recherch*, chercher',
    message: 'commentaire, réponse',
    note: 'titre, objet',
    plain: 'nom, prénom, identifiant, adresse, téléphone',
    secret:
      'mot de passe, code secret, code confidentiel, code de vérification, code de sécurité, code d accès, cryptogramme, saisissez le code, entrez le code',
  },
  enter: 'saisissez, saisir, entrez, tapez',
  notSecret: 'oublié, modifier',
  common: `les des une avec pour que plus vous votre vos sur dans est pas tous accueil paramètres réglages rechercher annuler
    compte appels aide nouveau nouvelle ouvrir voir modifier enregistrer hier écran batterie panier retour fermer discussions envoyés`,
};
