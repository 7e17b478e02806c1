kernel_sources += files('primes.c')
shaders = ['each_odd_divisor.glsl', 'inverses_of_primes.glsl']
