planted_program = executable('planted-gpgpu-bench', '../../bench/cli/main.c', 'plant.c',
  link_args: '-Wl,--wrap=choice_plan',
  dependencies: bench,
  build_by_default: false)

executable('extract-noise', 'extract_noise.c', dependencies: reports, build_by_default: false)
