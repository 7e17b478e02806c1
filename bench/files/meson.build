array_file_sources = files('array_file.c', 'bin_values.c', 'decoder.c', 'jpeg.c', 'npy_header.c',
                           'npy_read.c', 'npy_save.c', 'png.c', 'points.c')
libpng = dependency('libpng', include_type: 'system')
libjpeg = dependency('libjpeg', include_type: 'system')

array_files = declare_dependency(
  link_with: static_library('array_files', array_file_sources,
                            dependencies: [base, kernels, libpng, libjpeg]),
  dependencies: [base, kernels])
