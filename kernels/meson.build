kernel_sources = files('costs.c', 'coverage.c', 'measured_costs.c', 'reference.c', 'registry.c')
kernel_shaders = []

# Each folder adds to kernel_sources and sets `shaders`.
foreach folder : [
  'common', 'common/blend', 'common/cpu', 'common/fold', 'common/gather', 'common/sort',
  'common/workgroup',
  'histogram', 'histogram/packed',
  'map', 'map/custom', 'map/custom/front_end', 'map/life', 'map/primes', 'map/transfer',
  'probes',
  'reduce', 'reduce/pi',
  'scan', 'scan/compact',
  'splat', 'splat/heatmap', 'splat/particles', 'splat/serial', 'splat/sorted',
]
  subdir(folder)
  foreach shader : shaders
    kernel_shaders += folder / shader
  endforeach
endforeach

kernel_sources += custom_target(input: kernel_shaders, output: 'kernel_shaders.c',
  command: [embed, 'shaders', '@CURRENT_SOURCE_DIR@', '@INPUT@'])

kernels = declare_dependency(
  link_whole: static_library('kernels', kernel_sources, c_args: embedding_flags,
                             dependencies: [base, openmp]),
  dependencies: backends)
