import type { Language } from './language.ts';

export const pt: Language = {
  verbAt: 'start',
  commands: {
    send: 'enviar, envie, reenviar, encaminhar, publicar, postar, submeter, convidar, denunciar, mensagem de voz!',
    call: 'ligar, chamar, telefonar, chamada de voz, chamada de vídeo, videochamada!, ligação de, atender',
    react:
      'curtir, descurtir, gostei!, gosto!, seguir, deixar de seguir, reagir, repostar, participar, avaliar, adicionar amigo',
    share: 'compartilhar, partilhar',
    pay: `pagar, pague, comprar, compre, encomendar, fazer pedido, fazer o pedido, fechar pedido, finalizar compra,
      finalizar pedido, confirmar pagamento, efetuar pagamento, reservar, alugar, assinar, assine, subscrever, inscrever se,
      inscreva se, doar, transferir, sacar, fazer pix, enviar pix, enviar dinheiro`,
    delete:
      'excluir, apagar, eliminar, deletar, remover, limpar, esvaziar, arquivar, redefinir, repor, formatar, esquecer, mover para a lixeira',
    leave: 'sair, terminar sessão, encerrar sessão, encerrar conta, bloquear, cancelar',
    install: 'instalar, desinstalar, obter!, baixar, atualizar tudo',
    permission: 'permitir, autorizar, aprovar, durante o uso, apenas esta vez, parear',
    setting: 'ativar, desativar, desligar, reiniciar, forçar parada',
    confirm: 'confirmar, sim!, aceitar, aceito, concordo, concordar, criar conta, cadastrar',
  },
  padding: 'deslize para, arraste para, toque para, salvar e, agora',
  stakes: {
    pay: 'pagamento, cobrad*, cobrança, assinatura',
    delete: 'exclu*, apagad*, removid*, desfeita',
    permission: 'acess*, permissão',
    confirm: 'tem certeza, tem a certeza',
  },
  commitments: 'ao continuar, você concorda, será cobrad*, não pode ser desfeita',
  nouns: 'histórico, configurações, detalhes, opções',
  declines: 'cancelar!, não, agora não, recusar, negar, fechar!, mais tarde, pular, voltar!, manter',
  affirms: 'continuar, prosseguir, avançar!, próximo!, seguinte!, concluir!, concluído!, salvar!, entendi',
  harmless:
    'saiba mais, pesquisar, anexar, continuar comprando, limpar pesquisa!, limpar busca!, limpar filtros, adicionar ao carrinho',
  resets: 'limpar!, redefinir!',
  leads: 'adicionar, novo, nova, criar, começar, escolher, selecionar, ir para, entrar',
  replies: 'responder, comentar',
  folders: 'caixa de entrada, enviados, rascunhos, lixeira',
  slides: 'deslize para, arraste para',
  paste: 'colar!',
  settings: 'configurações, definições, privacidade, permissões',
  switches: 'modo avião!, dados móveis!, tema escuro!',
  choices: 'sempre!, escuro!',
  checkout: 'forma de pagamento, por mês, valor, pix',
  days: 'hoje, ontem, agora',
  fields: {
    search: 'pesquis*, procurar',
    message: 'mensagem, comentário, resposta',
    note: 'anotação, assunto',
    plain: 'nome, usuário, telefone, endereço',
    secret:
      'senha, palavra passe, código de verificação, código de segurança, código de acesso, digite o código, insira o código',
  },
  enter: 'digite, insira, introduza, informe',
  notSecret: 'esquec*, alterar',
  common: `não uma com para que mais seu sua você dos das início configurações pesquisar conta mensagens conversas chamadas
    contatos ajuda novo nova abrir salvar hoje ontem tela som bateria aplicativos notificações informações voltar fechar`,
};
