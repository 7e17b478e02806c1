// A clock that can stand still, so that time spent waiting for a hidden tab is no part of a budget.
export class Clock {
    #lostMs = 0;
    /** @type {number | undefined} */
    #pausedAt;

    get isPaused() {
        return this.#pausedAt !== undefined;
    }

    now() {
        return (this.#pausedAt ?? performance.now()) - this.#lostMs;
    }

    pause() {
        this.#pausedAt ??= performance.now();
    }

    resume() {
        this.#lostMs += this.#pausedAt === undefined ? 0 : performance.now() - this.#pausedAt;
        this.#pausedAt = undefined;
    }
}
