// Unpacks the core and the cart, and passes bytes to and from them. See core.h.
const $ = id => document.getElementById(id);
let core, web;

// Calls a function of core.h, by its name less the prefix.
const call = (name, ...args) => core["web_" + name](web, ...args);

function bytesOf(text) {
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    return bytes;
}

async function unpack(element) {
    const stream = new Response(bytesOf(atob(element.textContent))).body.pipeThrough(new DecompressionStream("deflate"));
    return new Uint8Array(await new Response(stream).arrayBuffer());
}

const bytesAt = (address, size) => new Uint8Array(core.memory.buffer, address >>> 0, size);
const textAt = (address, size) => new TextDecoder().decode(bytesAt(address, size));
const stringAt = address => textAt(address, bytesAt(address).indexOf(0));

// Returns the address and the size.
function put(bytes) {
    const PAGE_BYTES = 65536;
    const address = core.memory.grow(Math.ceil(bytes.length / PAGE_BYTES)) * PAGE_BYTES;
    bytesAt(address, bytes.length).set(bytes);
    return [address, bytes.length];
}

