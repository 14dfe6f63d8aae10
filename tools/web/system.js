// What the core has in the place of a system: see tools/os/web/page.h. Its files are in
// localStorage, a character for each byte. A browser may deny that, and then every call throws.

// Only a state's age is ever shown.
const isState = path => path.endsWith(".state");
const timeKey = path => "cartty-time/" + path;
let pieces = [];

// States are large, and all of a site's pages share a few megabytes. So one is stored only if it
// leaves room for a save and its earlier ones.
function store(path, text) {
    const SPARE_KEY = "cartty-spare", SPARE_BYTES = 512 * 1024;
    if (!isState(path)) return localStorage.setItem(path, text);
    try {
        localStorage.setItem(SPARE_KEY, " ".repeat(SPARE_BYTES));
        localStorage.setItem(path, text);
    } finally {
        localStorage.removeItem(SPARE_KEY);
    }
    localStorage.setItem(timeKey(path), Date.now());
}

function remove(path) {
    localStorage.removeItem(path);
    localStorage.removeItem(timeKey(path));
}

// The old name goes first, so that a full store can do it too. A failure puts it back.
function rename(path, newPath) {
    const text = localStorage.getItem(path), time = localStorage.getItem(timeKey(path));
    if (text === null) return false;
    remove(path);
    try {
        localStorage.setItem(newPath, text);
    } catch {
        localStorage.setItem(path, text);
        return false;
    }
    if (time !== null) localStorage.setItem(timeKey(newPath), time);
    return true;
}

const SYSTEM = {
    ...CLOCK,
    page_size: orElse(-1, path => localStorage.getItem(stringAt(path))?.length ?? -1),
    page_written_at: orElse(0, path => localStorage.getItem(timeKey(stringAt(path))) / 1000),
    page_read: orElse(0, (path, into, room) => {
        const bytes = bytesOf(localStorage.getItem(stringAt(path)).slice(0, room));
        bytesAt(into, room).set(bytes);
        return bytes.length;
    }),
    page_rename: orElse(false, (path, newPath) => rename(stringAt(path), stringAt(newPath))),
    page_remove: orElse(undefined, path => remove(stringAt(path))),
    page_path: orElse(false, (index, into, room) => {
        const key = localStorage.key(index), bytes = bytesAt(into, room);
        if (key !== null) bytes[new TextEncoder().encodeInto(key, bytes.subarray(0, -1)).written] = 0;
        return key !== null;
    }),
    page_begin: () => void (pieces = []),
    page_add: (address, size) => {
        const MOST_ARGUMENTS = 8192, bytes = bytesAt(address, size);
        for (let at = 0; at < size; at += MOST_ARGUMENTS) {
            pieces.push(String.fromCharCode.apply(null, bytes.subarray(at, at + MOST_ARGUMENTS)));
        }
    },
    page_store: orElse(false, (address, appends) => {
        const path = stringAt(address);
        store(path, (appends && localStorage.getItem(path) || "") + pieces.splice(0).join(""));
        return true;
    }),
};

