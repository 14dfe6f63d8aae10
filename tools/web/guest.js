// A page that a host serves with --browsers joins that host's game, by a WebSocket to its own address.
// The address may end in ?name=Ann, and in ?watch.

/** @type {WebSocket | null} */
let line = null;

// The token gets the seat back after a reload. It is this tab's alone, and goes when that closes.
/** @returns {Uint8Array} What web_open takes of a guest. */
function introduction() {
    const TOKEN_BYTES = 16, KEY = "cartty-token" + location.pathname;
    const asked = new URLSearchParams(location.search);
    let token = String.fromCharCode(...crypto.getRandomValues(new Uint8Array(TOKEN_BYTES)));
    try {
        token = sessionStorage.getItem(KEY) ?? token;
        sessionStorage.setItem(KEY, token);
    } catch {} // The name then gets it back, once it is no longer kept.
    return Uint8Array.of(Number(asked.has("watch")), ...bytesOf(token), ...new TextEncoder().encode((asked.get("name") ?? "").slice(0, 64)));
}

/** What a slow line has no room for is lost, as it may be on any. @param {number} address @param {number} size */
function sendToHost(address, size) {
    const MOST_WAITING_BYTES = 16384;
    if (line?.readyState === WebSocket.OPEN && line.bufferedAmount < MOST_WAITING_BYTES) line.send(bytesAt(address, size).slice());
}

function askForName() {
    const asked = new URLSearchParams(location.search), name = prompt("What shall the others call you?", asked.get("name") ?? "");
    if (name === null) return;
    asked.set("name", name);
    location.search = asked.toString();
}

function showGuestMenu() {
    for (const id of ["states", "watch", "earlier"]) $(id).hidden = true;
    $("rename").hidden = game.ending !== null;
    $("restart").hidden = game.ending === null;
    $("restart").textContent = "Join again";
    if (game.ending === null) call("describe_players");
    menuButtons()[0].focus();
}

function join() {
    const MESSAGE_BYTES = 1200;
    line = new WebSocket(location.origin.replace(/^http/, "ws") + location.pathname);
    line.binaryType = "arraybuffer";
    line.onmessage = ({data}) => {
        if (!(data.byteLength <= MESSAGE_BYTES)) return;
        bytesAt(call("message_room"), data.byteLength).set(new Uint8Array(data));
        call("receive", data.byteLength);
    };
    line.onclose = () => call("lose_line");
    $("away").textContent = "Click or tap to play";
    $("restart").onclick = () => location.reload();
    $("rename").onclick = askForName;
    setInterval(() => menuIsOpen() && game.ending === null && call("describe_players"), 1000);
}
