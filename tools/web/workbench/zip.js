// Reads and writes zip files, after PKWARE's APPNOTE. The browser does the deflating.

/** @typedef {{path: string, bytes: Uint8Array, time: number}} LooseFile Its path is relative. */

// Of a game, however it comes in.
const MOST_FILES = 10000, MOST_BYTES = 512 * 2 ** 20;

/** @param {number} count @param {number} bytes */
function checkGameSize(count, bytes) {
    if (count > MOST_FILES || bytes > MOST_BYTES) {
        throw new Failure(`it has over ${MOST_FILES} files, or over ${MOST_BYTES / 2 ** 20} MiB. Choose the game's own folder alone.`);
    }
}

const ZIP_FILE = 0x04034B50, ZIP_LISTING = 0x02014B50, ZIP_END = 0x06054B50, STORED = 0, DEFLATED = 8;

const CRC_TABLE = Int32Array.from({length: 256}, (_, crc) => {
    for (let bit = 0; bit < 8; bit++) crc = crc >>> 1 ^ (crc & 1 ? 0xEDB88320 : 0);
    return crc;
});

/** @param {Uint8Array} bytes */
function crcOf(bytes) {
    let crc = -1;
    for (let i = 0; i < bytes.length; i++) crc = crc >>> 8 ^ CRC_TABLE[(crc ^ bytes[i]) & 255];
    return ~crc >>> 0;
}

/** Throws as soon as there is more than `size`. @param {Uint8Array} packed @param {number} size */
async function inflate(packed, size) {
    const bytes = new Uint8Array(size), reader = new Response(packed).body.pipeThrough(new DecompressionStream("deflate-raw")).getReader();
    for (let at = 0, piece; !(piece = await reader.read()).done; at += piece.value.length) bytes.set(piece.value, at);
    return bytes;
}

/** @param {DataView} zip @returns {{path: string, flags: number, method: number, crc: number, size: number, packed: Uint8Array}[]} */
function listZip(zip) {
    const END_BYTES = 22, u16 = at => zip.getUint16(at, true), u32 = at => zip.getUint32(at, true);
    const slice = (at, size) => new Uint8Array(zip.buffer, zip.byteOffset + at, size);
    let end = zip.byteLength - END_BYTES;
    while (u32(end) !== ZIP_END) end--;
    const listed = [];
    for (let at = u32(end + 16), left = u16(end + 10); left > 0; left--) {
        const start = u32(at + 42);
        if (u32(at) !== ZIP_LISTING || u32(start) !== ZIP_FILE) throw new RangeError();
        listed.push({
            path: new TextDecoder().decode(slice(at + 46, u16(at + 28))).replaceAll("\\", "/"),
            flags: u16(at + 8), method: u16(at + 10), crc: u32(at + 16), size: u32(at + 24),
            packed: slice(start + 30 + u16(start + 26) + u16(start + 28), u32(at + 20)),
        });
        at += 46 + u16(at + 28) + u16(at + 30) + u16(at + 32);
    }
    return listed;
}

/** @param {Uint8Array} zip @param {(path: string) => boolean} isWanted @returns {Promise<LooseFile[]>} */
async function readZip(zip, isWanted) {
    const ENCRYPTED = 1, AGAIN = "Make an ordinary zip of the folder again.";
    const listed = orElse(null, listZip)(new DataView(zip.buffer, zip.byteOffset, zip.length))
        ?.filter(({path}) => !path.endsWith("/") && isWanted(path));
    if (!listed) throw new Failure(`it is no zip, is cut short, or is of the 64-bit kind. ${AGAIN}`);
    checkGameSize(listed.length, listed.reduce((sum, file) => sum + file.size, 0));
    return Promise.all(listed.map(async ({path, flags, method, crc, size, packed}) => {
        if (flags & ENCRYPTED || (method !== STORED && method !== DEFLATED)) {
            throw new Failure(`${path} has a password, or is compressed in an unusual way. ${AGAIN}`);
        }
        if (path.includes("\uFFFD")) throw new Failure(`the name ${path} is not in UTF-8. Drop the folder itself here, or give that file a plain name.`);
        const bytes = method === STORED ? packed.slice() : await inflate(packed, size).catch(() => null);
        if (bytes?.length !== size || crcOf(bytes) !== crc) throw new Failure(`${path} is damaged. ${AGAIN}`);
        return {path, bytes, time: Date.now()};
    }));
}

/** @param {...[2 | 4, number]} fields Each has its width and its value. */
function zipRecord(...fields) {
    return Uint8Array.from(fields.flatMap(([width, value]) => [0, 8, 16, 24].slice(0, width).map(shift => value >>> shift & 255)));
}

/** @param {LooseFile[]} files @returns {Promise<Blob>} */
async function writeZip(files) {
    const VERSION = 20, BY_UNIX = 3 << 8, NAMES_IN_UTF8 = 1 << 11, PLAIN_FILE = 0o100644 << 16;
    const contents = [], listings = [];
    let at = 0;
    for (const {path, bytes, time} of files) {
        const name = encode(path), date = new Date(time);
        const deflated = new Response(bytes).body.pipeThrough(new CompressionStream("deflate-raw"));
        const packed = new Uint8Array(await new Response(deflated).arrayBuffer());
        const facts = zipRecord([2, VERSION], [2, NAMES_IN_UTF8], [2, DEFLATED],
            [2, date.getHours() << 11 | date.getMinutes() << 5 | date.getSeconds() >> 1],
            [2, Math.max(date.getFullYear() - 1980, 0) << 9 | date.getMonth() + 1 << 5 | date.getDate()],
            [4, crcOf(bytes)], [4, packed.length], [4, bytes.length], [2, name.length], [2, 0]);
        contents.push(zipRecord([4, ZIP_FILE]), facts, name, packed);
        listings.push(zipRecord([4, ZIP_LISTING], [2, BY_UNIX | VERSION]), facts,
            zipRecord([2, 0], [2, 0], [2, 0], [4, PLAIN_FILE], [4, at]), name);
        at += 4 + facts.length + name.length + packed.length;
    }
    const listing = new Blob(listings);
    const end = zipRecord([4, ZIP_END], [2, 0], [2, 0], [2, files.length], [2, files.length], [4, listing.size], [4, at], [2, 0]);
    return new Blob([...contents, listing, end]);
}

