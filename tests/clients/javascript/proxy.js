// A proxy on loopback, in front of the test's server, that fails when a test tells it to.

import { once } from "node:events";
import { connect, createServer } from "node:net";

import { server } from "./stolik.js";

export async function startProxy(t) {
  const links = new Set();
  const marks = [];
  const proxy = {
    /** While it is set, this raw HTTP is the answer to everything. */
    answer: null,
    /** Everything that clients have sent. The frames of a WebSocket are masked. */
    sent: "",
    /** The next chunk from the server that holds each text is lost, and its connection with it. */
    lose: (...texts) => marks.push(...texts),
    unspent: marks,
    cut: () => links.forEach(({ close }) => close()),
    /** The present connections stay open, and carry nothing any more. */
    silence: () => links.forEach((link) => (link.isSilent = true)),
    /** As a load balancer with no server behind it. Gives the function that ends the outage. */
    outage() {
      proxy.answer = "HTTP/1.1 502 Bad Gateway\r\nConnection: close\r\n\r\n<h1>Bad Gateway</h1>";
      proxy.cut();
      return () => (proxy.answer = null);
    },
    sockets: () => [...links].filter(({ isSocket }) => isSocket).length,
    count: (text) => proxy.sent.split(text).length - 1,
  };
  const listener = createServer((client) => {
    const upstream = connect(new URL(server).port, "127.0.0.1");
    const link = { close: () => (links.delete(link), client.destroy(), upstream.destroy()) };
    links.add(link);
    client.on("error", link.close).on("close", link.close);
    upstream.on("error", link.close).on("close", () => link.isSilent || client.end());
    client.on("data", (chunk) => {
      proxy.sent += chunk;
      link.isSocket ||= /^upgrade: websocket/im.test(chunk);
      if (proxy.answer) client.writable && client.end(proxy.answer);
      else if (!link.isSilent) upstream.write(chunk);
    });
    upstream.on("data", (chunk) => {
      const at = marks.findIndex((mark) => chunk.includes(mark));
      if (at >= 0) marks.splice(at, 1), link.close();
      else if (!link.isSilent) client.write(chunk);
    });
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  t.after(() => (listener.close(), proxy.cut()));
  return Object.assign(proxy, { url: `http://127.0.0.1:${listener.address().port}` });
}
