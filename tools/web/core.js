// What every page has: its module, and ways to pass bytes to and from that. See core.h.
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

const orElse = (failure, work) => (...args) => {
    try {
        return work(...args);
    } catch {
        return failure;
    }
};

// The first four of tools/os/web/page.h.
const CLOCK = {
    page_milliseconds: () => performance.now(),
    page_seconds: () => Date.now() / 1000,
    // Only some browsers tell. The others are taken for a small phone.
    page_memory_bytes: () => (navigator.deviceMemory ?? 0.5) * 2 ** 30,
    page_random: (into, size) => void crypto.getRandomValues(bytesAt(into, size)),
};

/** @param {string} name @param {BlobPart} bytes */
function saveAs(name, bytes) {
    const url = URL.createObjectURL(new Blob([bytes], {type: "application/octet-stream"}));
    Object.assign(document.createElement("a"), {href: url, download: name}).click();
    setTimeout(() => URL.revokeObjectURL(url), 60000);
}

let noteTimer = 0;

/** Shows the page's own news for a few seconds. @param {string} text */
function note(text) {
    $("note").textContent = text;
    clearTimeout(noteTimer);
    noteTimer = setTimeout(() => $("note").textContent = "", 2000 + 60 * text.length);
}

