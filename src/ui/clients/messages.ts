import { defineMessages } from '../i18n';

export const MESSAGES = defineMessages({
  en: {
    clients: 'Clients',
    client: (client: number) => `Client ${client}`,
    add: '+ Client',
    addTitle: 'Open another connection, in a console beside this one',
    close: (client: number) => `Close client ${client}`,
    wireTitle: 'Show each request and reply as the bytes that travel',
    unread: 'new lines',
  },
  zh: {
    clients: '客户端',
    client: (client) => `客户端 ${client}`,
    add: '+ 客户端',
    addTitle: '再建立一个连接，在旁边打开它的控制台',
    close: (client) => `关闭客户端 ${client}`,
    wireTitle: '显示每个请求和回复在网络上传输的字节',
    unread: '有新内容',
  },
});
