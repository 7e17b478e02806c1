"""What GLES drivers other than this machine's are known to do."""

from support import NO_VULKAN, THREE, ProgramTest, needs_gles, record, statuses


@needs_gles
class Drivers(ProgramTest):
    def test_it_opens_at_es_31_where_mesa_refuses_the_uuid_query(self):
        self.bench(f"check {THREE} --validate -o out",
                   env=NO_VULKAN | {"MESA_GLES_VERSION_OVERRIDE": "3.1"})
        self.assertIn("OpenGL ES 3.1", str(record()))
        self.assertEqual(statuses(), ["pass"] * 3)
