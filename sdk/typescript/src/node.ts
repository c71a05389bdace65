// The package as Node.js loads it, with a WebSocket, which Node.js 20 lacks.

import WebSocket, { type ClientOptions } from "ws";

import * as portable from "./index.js";

export * from "./index.js";

class NodeSocket extends WebSocket {
  constructor(url: string, protocol: string) {
    // By default a dead connection would keep the process alive for 30 s.
    super(url, protocol, { closeTimeout: 1000 } as ClientOptions);
    this.on("error", () => {}); // or closing it while it connects would end the process
  }
}

export class Stolik extends portable.Stolik {
  constructor(options: portable.Options) {
    super({ ...options, WebSocket: options.WebSocket ?? NodeSocket });
  }
}
