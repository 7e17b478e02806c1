report_fixture = declare_dependency(
  link_with: static_library('report_fixture', 'fixture.c', dependencies: [reports, jansson]),
  dependencies: [reports, jansson])

# A locale with decimal commas, compiled here so that the system need not have one enabled.
comma_locale = custom_target('comma_locale', output: 'de_DE', build_by_default: false,
  command: [find_program('localedef'), '-i', 'de_DE', '-f', 'ISO-8859-1', '@OUTPUT@'])

test('reports',
  executable('test_reports',
    'test_report.c',
    'model/test_results.c', 'model/test_text.c',
    'stats/test_median.c',
    'json/test_decode.c', 'json/test_encode.c',
    'load/test_record_file.c', 'load/test_results_reader.c', 'load/test_testbed.c',
    'analysis/test_costs.c', 'analysis/test_gate.c', 'analysis/test_open_cases.c',
    'sections/test_extra_sections.c', 'sections/test_verdicts.c',
    'formats/test_csv.c', 'formats/test_junit.c', 'formats/test_markdown.c',
    'formats/test_terminal.c',
    dependencies: [report_fixture, criterion]),
  env: {'LOCPATH': meson.current_build_dir(), 'G_DEBUG': 'fatal-warnings'},
  depends: comma_locale,
  timeout: 300)

test('statistics',
  executable('test_regression',
    'stats/test_student.c',
    'regression/test_change.c', 'regression/test_device_identity.c', 'stats/test_pairs.c',
    'regression/test_replays.c', 'regression/history/test_steps.c',
    dependencies: [reports, criterion]),
  workdir: meson.current_source_dir() / 'regression', timeout: 300)

write_samples = executable('write_samples', 'formats/html/write_samples.c',
                           dependencies: report_fixture)
