criterion = dependency('criterion', include_type: 'system')

subdir('backends')
subdir('kernels')
subdir('reports')
subdir('bench')
