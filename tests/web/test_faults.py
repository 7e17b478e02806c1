"""What goes wrong in a browser costs one case, and a hidden tab costs none."""

from browsers import BRIEFLY, ChromiumTest, statuses

MINUTE_MS = 60_000
COPY = "--workload map --op copy --type u32 --backend fragment --variant textbook"
# The faults strike the middle one, whose output is all ones.
THREE = f"{COPY} --size 3 --dist uniform,constant,ramp"


class Faults(ChromiumTest):
    def costs_one_case(self, fault, command, status, phrase):
        self.server.fault = fault
        record = self.command(command, 1)
        self.assertEqual(statuses(record), ["pass", status, "pass"])
        self.assertIn(phrase, record["cases"][1]["reason"])

    def test_a_lost_context(self):
        self.costs_one_case("lost-context", f"check {THREE}", "crash", "context was lost")

    def test_a_lost_context_while_timing(self):
        self.costs_one_case("lost-context", f"run {THREE} {BRIEFLY}", "crash", "context was lost")

    def test_a_hang(self):
        self.costs_one_case("hang", f"check {THREE} --timeout 5", "timeout", "5 s")

    def test_running_out_of_memory(self):
        self.costs_one_case("small-heap", f"check {COPY} --size 3,2^24,5", "crash", "memory")


class HiddenTab(ChromiumTest):
    def longest_sample_ms(self, during_stall):
        self.server.fault = "stall"
        self.server.answering.clear()
        self.browser.get(self.server.address(f"run {COPY} --size 3 --dist constant --sample-time 1 --rounds 1"))
        self.server.posted.get(timeout=60)
        during_stall()
        self.server.answering.set()
        [case] = self.ended()["cases"]
        self.assertGreater(min(case["rounds"][0]["dispatch_ms"]), 0)
        return max(case["rounds"][0]["dispatch_ms"])

    def hide_for_a_moment(self):
        self.script("window.seen = []; document.onvisibilitychange = () => seen.push(document.hidden)")
        self.browser.minimize_window()
        self.wait(lambda: self.script("return seen") == [True])
        self.browser.maximize_window()
        self.wait(lambda: self.script("return seen") == [True, False])

    def test_a_slow_sample_is_kept_in_view_and_dropped_if_the_tab_was_hidden(self):
        self.assertGreater(self.longest_sample_ms(lambda: None), MINUTE_MS)
        self.assertLess(self.longest_sample_ms(self.hide_for_a_moment), MINUTE_MS)
