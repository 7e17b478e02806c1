# Built only on request: nothing else in the project is tied to the machine that compiles it.
plain_loops = static_library('plain_loops', 'plain.c',
  c_args: cc.get_supported_arguments('-march=native') + ['-ffp-contract=fast'],
  override_options: ['optimization=3'],
  dependencies: [base, openmp],
  build_by_default: false)

executable('native-comparison', 'compare.c',
  link_with: plain_loops,
  dependencies: kernels,
  build_by_default: false)
