kernel_sources += files('cpu.c', 'primes.c', 'table.c')
shaders = ['each_odd_divisor.glsl', 'inverses_of_primes.glsl']
