project('gpgpu-bench', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=gnu17', 'buildtype=debugoptimized', 'warning_level=2'])

cc = meson.get_compiler('c')
gnome = import('gnome')

# The references count on each float operation being rounded as written.
add_project_arguments('-D_GNU_SOURCE', '-ffp-contract=off', '-Wno-missing-field-initializers',
                      language: 'c')

base = declare_dependency(
  include_directories: include_directories('.'),
  dependencies: [
    dependency('gio-unix-2.0', version: '>= 2.74', include_type: 'system'),
    cc.find_library('m'),
  ])
jansson = dependency('jansson', include_type: 'system')
libpng = dependency('libpng', include_type: 'system')
libjpeg = dependency('libjpeg', include_type: 'system')
libcsv = cc.find_library('csv', has_headers: 'csv.h')
openmp = dependency('openmp')

subdir('backends')
subdir('kernels')
subdir('reports')
subdir('bench')

program = executable('gpgpu-bench', 'bench/cli/main.c', dependencies: bench, install: true)
subdir('packaging')

if get_option('tests')
  subdir('measurements/calibration')
  subdir('tests')
  subdir('measurements/native')
endif
if get_option('tests') or get_option('libfuzzer')
  subdir('tests/fuzz')
endif
