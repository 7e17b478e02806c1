// Packs a folder as a zip file. The browser's gzip gives what each entry needs: the deflated bytes,
// and after them their CRC-32 and their length before.

/** @typedef {import("./files.js").Files} Files */

const GZIP_HEADER_BYTES = 10;
const GZIP_TRAILER_BYTES = 8;
const VERSION = 20;
const UTF8_NAMES = 0x800;
const DEFLATED = 8;
const FIRST_DAY = 0x21; // 1 January 1980, so that the same folder gives the same file

// The numbers of a zip file are little-endian, as those of every browser's machine are.
const shorts = (/** @type {number[]} */ ...numbers) => Uint16Array.from(numbers);
const longs = (/** @type {number[]} */ ...numbers) => Uint32Array.from(numbers);

/** @param {Uint8Array<ArrayBuffer>} contents */
function gzip(contents) {
    const stream = new Blob([contents]).stream().pipeThrough(new CompressionStream("gzip"));
    return new Response(stream).blob();
}

/** @param {Files} files */
async function zip(files) {
    let entries = new Blob();
    let directory = new Blob();
    for (const [path, contents] of files) {
        const name = new Blob([path]);
        const packed = await gzip(contents);
        const data = packed.slice(GZIP_HEADER_BYTES, -GZIP_TRAILER_BYTES);
        const facts = new Blob([
            shorts(VERSION, UTF8_NAMES, DEFLATED, 0, FIRST_DAY),
            packed.slice(-GZIP_TRAILER_BYTES, -4),
            longs(data.size, contents.length),
            shorts(name.size, 0),
        ]);
        // After the facts: no comment, the first disk, no attributes, and where the entry starts.
        const place = [shorts(0, 0, 0), longs(0, entries.size)];
        directory = new Blob([directory, "PK\x01\x02", shorts(VERSION), facts, ...place, name]);
        entries = new Blob([entries, "PK\x03\x04", facts, name, data]);
    }
    const counts = shorts(0, 0, files.size, files.size);
    const end = ["PK\x05\x06", counts, longs(directory.size, entries.size), shorts(0)];
    return new Uint8Array(await new Blob([entries, directory, ...end]).arrayBuffer());
}

/**
 * Gives one file that is named after the folder, or none if there are none.
 * @param {Files} files all within one folder
 * @returns {Promise<Files>}
 */
export async function zipFolder(files) {
    const [path] = files.keys();
    return new Map(path ? [[`${path.split("/")[0]}.zip`, await zip(files)]] : []);
}
