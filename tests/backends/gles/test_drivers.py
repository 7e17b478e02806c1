"""What GLES drivers other than this machine's are known to do."""

from support import NO_VULKAN, THREE, ProgramTest, cases, faulty, needs_gles, record, statuses

BOARD = {"force_gl_renderer": "board"}  # under another name, llvmpipe is taken for a GPU


@needs_gles
class Drivers(ProgramTest):
    def test_it_opens_at_es_31_where_mesa_refuses_the_uuid_query(self):
        self.bench(f"check {THREE} --validate -o out",
                   env=NO_VULKAN | {"MESA_GLES_VERSION_OVERRIDE": "3.1"})
        self.assertIn("OpenGL ES 3.1", str(record()))
        self.assertEqual(statuses(), ["pass"] * 3)

    def test_validation_fails_on_a_warning_but_not_on_a_performance_hint(self):
        self.bench(f"check {THREE} --validate -o hint", env=faulty("hint"))
        self.bench(f"check {THREE} -o unasked", env=faulty("warning"))
        self.bench(f"check {THREE} --validate -o out", 1, env=faulty("warning"))
        self.assertIn("GL debug output while compiling: undefined", cases()[0]["reason"])

    def test_every_case_that_shares_a_program_gets_its_statistics(self):
        for folder, option in (("plain", ""), ("validated", "--validate")):
            self.bench(f"check {THREE} {option} -o {folder}", env=faulty("statistics"))
            found = [(step["registers"], step["spills"], step["instructions"])
                     for case in cases(folder) for step in case["steps"]]
            self.assertEqual(found, [(19, 2, 123)] * 3)

    def test_a_refused_timer_query_costs_only_the_timer(self):
        self.bench(f"check {THREE} --validate -o out", env=faulty("no-timer-query"))
        self.assertEqual(statuses(), ["pass"] * 3)

    def test_on_hardware_working_buffers_are_static_and_read_through_staging(self):
        # The longer size takes two fills of the staging buffer.
        self.bench("check --op copy --type u32 --backend feedback,gles-compute --variant tuned "
                   "--size 5,4200001 --dist uniform --validate -o out",
                   env=BOARD | faulty("video-memory"))
        self.assertEqual(statuses(), ["pass"] * 4)

    def test_on_hardware_no_kernel_is_launched_on_unwritten_buffers(self):
        self.bench("check --op copy --type u32 --backend gles-compute --variant textbook --size 5 "
                   "--dist uniform -o out", env=BOARD | faulty("dirty-memory"))
        self.assertEqual(statuses(), ["pass"])

    def test_on_hardware_repeats_do_not_share_a_render_pass(self):
        self.bench(f"run {THREE} --cache warm --sample-time 0.05 -o out",
                   env=BOARD | faulty("one-pass-a-flush"))
        self.assertEqual(statuses(), ["pass"] * 3)
