project('gpgpu-bench', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=gnu17', 'buildtype=debugoptimized', 'warning_level=2'])

cc = meson.get_compiler('c')
in_browser = host_machine.system() == 'emscripten'

# The references count on each float operation being rounded as written.
add_project_arguments('-D_GNU_SOURCE', '-ffp-contract=off', '-Wno-missing-field-initializers',
                      language: 'c')

if in_browser
  # web/build compiles all the libraries into one archive.
  libraries = get_option('web_libraries')
  glib = declare_dependency(compile_args: '-isystem' + libraries / 'include',
                            link_args: libraries / 'libraries.a')
  jansson = glib
  libpng = glib
  zlib = glib
  libjpeg = glib
  libcsv = glib
  libm = []
  openmp = declare_dependency(compile_args: '-fopenmp-simd')
else
  glib = dependency('gio-unix-2.0', version: '>= 2.74', include_type: 'system')
  jansson = dependency('jansson', include_type: 'system')
  libpng = dependency('libpng', include_type: 'system')
  zlib = dependency('zlib', include_type: 'system')
  libjpeg = dependency('libjpeg', include_type: 'system')
  libcsv = cc.find_library('csv', has_headers: 'csv.h')
  libm = cc.find_library('m')
  openmp = dependency('openmp')
endif
base = declare_dependency(include_directories: include_directories('.'), dependencies: [glib, libm])

# A file that differs in a browser has its twin in this folder below its own.
platform = in_browser ? 'browser' : '.'
# The functions of web/runtime/*_library.js that wait.
browser_waits = ['browser_await_children', 'browser_exchange', 'browser_was_hidden']

subdir('backends')
subdir('kernels')
subdir('reports')
subdir('bench')

if in_browser
  subdir('web')
  subdir_done()
endif

program = executable('gpgpu-bench', 'bench/cli/main.c', dependencies: bench, install: true)
subdir('packaging')

subdir('measurements/calibration')
subdir('measurements/costs')
subdir('measurements/native')

if get_option('tests')
  subdir('tests')
endif
if get_option('tests') or get_option('libfuzzer')
  subdir('tests/fuzz')
endif
