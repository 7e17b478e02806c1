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

# Headers only: the real functions come from the libraries that the program has loaded.
driver_headers = []
foreach dependency : backend_dependencies
  driver_headers += dependency.partial_dependency(compile_args: true, includes: true)
endforeach
faulty_driver = shared_module('faulty_driver', 'faulty_driver.c', c_args: backend_flags,
                              dependencies: [base, driver_headers])
