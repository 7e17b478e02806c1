report_fixture = declare_dependency(
  link_with: static_library('report_fixture', 'fixture.c', dependencies: reports),
  dependencies: reports)

write_samples = executable('write_samples', 'html/write_samples.c', dependencies: report_fixture)
