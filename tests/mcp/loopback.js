// Loaded before the reference server, which would otherwise listen on every interface.
import { Server } from "node:http";

const { listen } = Server.prototype;
Server.prototype.listen = function (port, ready) {
  return listen.call(this, port, "127.0.0.1", ready);
};
