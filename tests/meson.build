criterion = dependency('criterion', include_type: 'system')
# Debian's NumPy and Pillow belong to the system's Python, which need not be the first on the path.
numpy_python = find_program('/usr/bin/python3', 'python3')

subdir('support')
subdir('backends')
subdir('kernels')
subdir('reports')
subdir('bench')
subdir('cli')
subdir('compatibility')
subdir('limits')
subdir('regression')

test('check', program, args: ['check', '-o', meson.current_build_dir() / 'check'],
     suite: 'conformance', is_parallel: false, timeout: 1800)
