// Carries the messages to `ambidex web`.

/** @type {Connect} */
function connect(hear, fail) {
  const socket = new WebSocket(`ws://${location.host}${location.pathname}socket`);
  const opened = new Promise((resolve) => socket.addEventListener("open", resolve));
  const lose = () => fail("Ambidex is not running. Your games are kept: start `ambidex web` again, and open the address that it prints.");
  socket.onmessage = ({ data }) => hear(data);
  socket.onclose = lose;
  return (message) => void (socket.readyState > WebSocket.OPEN ? lose() : opened.then(() => socket.send(message)));
}
