report_fixture = declare_dependency(
  link_with: static_library('report_fixture', 'fixture.c', dependencies: reports),
  dependencies: reports)

# A locale with decimal commas, compiled here so that the system need not have one enabled.
comma_locale = custom_target('comma_locale', output: 'de_DE', build_by_default: false,
  command: [find_program('localedef'), '-i', 'de_DE', '-f', 'ISO-8859-1', '@OUTPUT@'])

test('reports',
  executable('test_reports',
    'test_csv.c', 'test_document.c', 'test_junit.c', 'test_load.c', 'test_model.c', 'test_record.c',
    'test_report.c', 'test_samples.c', 'test_stats.c', 'test_studies.c', 'test_testbed.c',
    'test_text.c', 'test_verdicts.c',
    dependencies: [report_fixture, criterion]),
  env: {'LOCPATH': meson.current_build_dir(), 'G_DEBUG': 'fatal-warnings'},
  depends: comma_locale,
  timeout: 300)

# Debian's Selenium belongs to the system's Python, which need not be the first on the path.
test('report page', find_program('/usr/bin/python3', 'python3'),
  args: [files('html/test_page.py'),
         executable('write_samples', 'html/write_samples.c', dependencies: report_fixture)],
  timeout: 600)
