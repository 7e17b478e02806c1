// Turns the bytes of a standard stream into lines.

const NEWLINE = 10;
const RETURN = 13;
const ERASE_REST = "\x1b[K";

/**
 * A status is text that a terminal would overwrite: from a carriage return up to ERASE_REST.
 * @param {(line: string) => void} onLine gets its newline too
 * @param {(status: string) => void} [onStatus]
 * @returns {(byte: number) => void}
 */
export function lineReader(onLine, onStatus) {
    const decoder = new TextDecoder();
    /** @type {number[]} */
    const bytes = [];
    const take = () => decoder.decode(Uint8Array.from(bytes.splice(0)));
    return (byte) => {
        if (byte === RETURN) return;
        bytes.push(byte);
        if (byte === NEWLINE) {
            onLine(take());
        } else if (String.fromCharCode(...bytes.slice(-ERASE_REST.length)) === ERASE_REST) {
            const status = take().slice(0, -ERASE_REST.length);
            onStatus?.(status);
        }
    };
}
