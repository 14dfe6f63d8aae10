// Unpacks the core and the cart, and passes bytes to and from them. See core.h.
const $ = id => document.getElementById(id);
let core;

// Undoes add_packed in tools/cli/export_web.c.
async function unpack(element) {
    const text = element.textContent, bytes = new Uint8Array(Number(element.dataset.size));
    let bits = 0, count = 0, size = 0;
    const add = seven => {
        bits = bits << 7 | seven;
        count += 7;
        if (count >= 8) bytes[size++] = bits >> (count -= 8);
    };
    for (let i = 0; i < text.length; i++) {
        const code = text.charCodeAt(i);
        if (code > 127) add([0, 10, 13, 60][(code >> 7) - 1]);
        add(code & 127);
    }
    const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
    return new Uint8Array(await new Response(stream).arrayBuffer());
}

const bytesAt = (address, size) => new Uint8Array(core.memory.buffer, address >>> 0, size);

function take(size) {
    const PAGE_BYTES = 65536;
    return core.memory.grow(Math.ceil(size / PAGE_BYTES)) * PAGE_BYTES;
}

// Returns the address and the size.
function put(bytes) {
    const address = take(bytes.length);
    bytesAt(address, bytes.length).set(bytes);
    return [address, bytes.length];
}

