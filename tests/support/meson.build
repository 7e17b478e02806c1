scratch_folder = declare_dependency(
  link_with: static_library('scratch_folder', 'folder.c', dependencies: [base, criterion]),
  dependencies: criterion)

test_support = declare_dependency(
  link_with: static_library('test_support', 'cases.c', dependencies: [bench, criterion]),
  dependencies: [bench, scratch_folder])

driver_environment = {
  'G_DEBUG': 'fatal-warnings',
  'GOMP_SPINCOUNT': '10000',
  'MESA_SHADER_CACHE_DISABLE': 'true',
}

shared_module('keep_loaded', 'keep_loaded.c', override_options: 'b_sanitize=none')
