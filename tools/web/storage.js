// The core's files, in localStorage. A browser may deny that, and then every call throws.
const stringAt = address => {
    const rest = new Uint8Array(core.memory.buffer, address >>> 0);
    return new TextDecoder().decode(rest.subarray(0, rest.indexOf(0)));
};

const orElse = (failure, call) => (...args) => {
    try {
        return call(...args);
    } catch {
        return failure;
    }
};

const STORAGE_CALLS = {
    page_read: orElse(-1, (path, into, room) => {
        const text = localStorage.getItem(stringAt(path))?.slice(0, room);
        if (text === undefined) return -1;
        bytesAt(into, text.length).set(Uint8Array.from(text, character => character.charCodeAt(0)));
        return text.length;
    }),
    page_write: orElse(false, (path, address, size, appends) => {
        const key = stringAt(path), text = Array.from(bytesAt(address, size), byte => String.fromCharCode(byte)).join("");
        localStorage.setItem(key, (appends && localStorage.getItem(key) || "") + text);
        return true;
    }),
    page_move: orElse(false, (path, newPath) => {
        localStorage.setItem(stringAt(newPath), localStorage.getItem(stringAt(path)));
        localStorage.removeItem(stringAt(path));
        return true;
    }),
    page_remove: orElse(undefined, path => localStorage.removeItem(stringAt(path))),
    page_key: orElse(false, (index, into, room) => {
        const key = localStorage.key(index), bytes = bytesAt(into, room);
        if (key !== null) bytes[new TextEncoder().encodeInto(key, bytes.subarray(0, -1)).written] = 0;
        return key !== null;
    }),
    page_time: () => Date.now() / 1000,
};

