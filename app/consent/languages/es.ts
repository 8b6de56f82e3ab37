import type { Language } from './language.ts';

export const es: Language = {
  verbAt: 'start',
  commands: {
    send: 'enviar, envía, reenviar, mandar, publicar, postear, subir, invitar, solicitar, denunciar, reportar, mensaje de voz!',
    call: 'llamar, llama a, videollamada!, llamada!, llamada de voz, marcar!, contestar, colgar',
    react:
      'me gusta, ya no me gusta, no me gusta, me encanta, seguir, dejar de seguir, reaccionar, repostear, retuitear, votar, unirse, unirme, calificar, valorar, añadir amigo, agregar a amigos',
    share: 'compartir, exportar',
    pay: `pagar, paga, comprar, compra ya, compra ahora, pedir, ordenar ahora, realizar pedido, realizar el pedido, hacer pedido,
      tramitar pedido, finalizar compra, finalizar pedido, realizar pago, confirmar pago, confirmar pedido, confirmar compra,
      reservar, alquilar, suscrib*, donar, transferir, retirar, recargar, vender, renovar, enviar dinero, contratar`,
    delete:
      'eliminar, elimina, borrar, borra, suprimir, quitar, vaciar, descartar, archivar, restablecer, formatear, olvidar, mover a la papelera',
    leave: `salir, abandonar, cerrar sesión, cerrar la sesión, cerrar cuenta, bloquear, darse de baja, anular, desvincular,
      cancelar`,
    install: 'instalar, desinstalar, obtener!, descargar, actualizar todo',
    permission:
      'permitir, autorizar, conceder, aprobar, confiar, vincular, mientras se usa, mientras la app, solo esta vez',
    setting: 'activar, desactivar, habilitar, inhabilitar, reiniciar, apagar, forzar detención',
    confirm: 'confirmar, sí!, acepto, firmar, registrarse, crear cuenta',
  },
  padding: 'desliza para, deslizar para, toca para, guardar y, aceptar y, confirmar y, ahora',
  stakes: {
    pay: 'pago, cobrar*, cargo, suscripción',
    delete: 'elimin*, borrar*, perder*, deshacer, permanente*',
    send: 'enviar*',
    permission: 'acced*, acceso, permiso*',
    confirm: 'seguro que, estás seguro',
  },
  commitments: 'al continuar, aceptas, se cobrará, se te cobrará, no se puede deshacer',
  nouns: 'historial, ajustes, detalles, opciones',
  declines: 'cancelar!, no, ahora no, rechazar, denegar, cerrar!, más tarde, omitir, atrás, volver!, mantener',
  affirms:
    'aceptar, vale!, de acuerdo, continuar, siguiente!, listo!, hecho!, guardar!, aplicar!, entendido, finalizar!',
  harmless: `más información, buscar, adjuntar, seguir comprando, seguir leyendo, seguir editando, borrar búsqueda!,
    borrar filtros, quitar filtros, borrar texto, añadir a la cesta, añadir al carrito, agregar al carrito`,
  resets: 'borrar!, restablecer!',
  leads:
    'ver, abrir, añadir, agregar, nuevo, nueva, crear, empezar, comenzar, explorar, elegir, seleccionar, editar, ir a, iniciar sesión, mostrar, guardar',
  replies: 'responder, comentar',
  folders: 'recibidos, enviados, borradores, papelera',
  slides: 'desliza para, deslizar para, deslice para',
  paste: 'pegar!',
  settings: 'ajustes, configuración, privacidad, permisos',
  filters: 'filtros, filtrar',
  switches: 'modo avión!, modo de avión!, datos móviles!, tema oscuro!, usar',
  choices: 'nunca!, siempre!, claro!, oscuro!',
  checkout: 'importe, método de pago, forma de pago, al mes, efectivo',
  days: 'hoy, ayer, ahora, lunes, martes, miércoles, jueves, viernes, sábado, domingo',
  fields: {
    search: 'buscar, busca, búsqueda',
    message: 'mensaje, comentario, respuesta',
    note: 'nota, título, asunto',
    plain: 'correo, usuario, nombre, teléfono, dirección',
    secret:
      'contraseña, clave, código de verificación, código de seguridad, código de acceso, código de confirmación, introduce el código, ingresa el código',
  },
  enter: 'introduce, introduzca, ingresa, ingrese, escribe',
  notSecret: 'olvid*, cambiar, palabra clave',
  common: `los las del una con por para que más tus sus este esta todo todos inicio ajustes buscar cancelar cuenta mensajes
    llamadas contactos ayuda nuevo nueva abrir ver editar guardar perfil fotos hoy ayer pantalla sonido batería
    aplicaciones notificaciones configuración privacidad información pedidos carrito enviados siguiente atrás cerrar`,
};
