// Loaded into Node by rba test: every TCP connection goes to the address in HTTPS_PROXY instead.
const { Socket } = require("net");
const connect = Socket.prototype.connect;

Socket.prototype.connect = function (...given) {
  const args = Array.isArray(given[0]) ? given[0] : given;
  const overTCP = Number(typeof args[0] === "object" ? args[0].port : args[0]) > 0;
  if (!overTCP || !process.env.HTTPS_PROXY) return connect.apply(this, given);
  const { hostname: host, port } = new URL(process.env.HTTPS_PROXY);
  return connect.call(this, { host, port }, args.find((arg) => typeof arg === "function"));
};
