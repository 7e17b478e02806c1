/**
 * Lets one side wait for the next value that the other gives.
 * @template T
 */
export class Signal {
    /** @type {((value: T) => void)[]} */
    #waiters = [];

    /** @returns {Promise<T>} */
    next() {
        return new Promise((resolve) => this.#waiters.push(resolve));
    }

    /** @param {T} value */
    give(value) {
        for (const resolve of this.#waiters.splice(0)) resolve(value);
    }
}
