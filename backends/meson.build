# Reports need these, and nothing else of the backends.
backend_table = declare_dependency(
  link_with: static_library('backend_table', 'backend_table.c', 'embedded.c', dependencies: base),
  dependencies: base)

backend_sources = files('api.c', 'backend.c', 'cpu/cpu.c', 'export.c', 'passes.c',
                        'plan.c', 'source.c', platform / 'platform.c')
backend_dependencies = [backend_table, openmp]
backend_flags = ['-DBUILT_cpu=1', '-DBUILT_webgpu=@0@'.format(in_browser.to_int())]
backend_shaders = []
subdir('glsl')

foreach api : ['gles', 'vulkan']
  backend_flags += '-DBUILT_@0@=@1@'.format(api, get_option(api).to_int())
  if get_option(api)
    backend_flags += '-DHAVE_' + api.to_upper()
    subdir(api)
  endif
endforeach
if in_browser
  subdir('webgpu')
endif

# Embedded files become one long string literal.
embedding_flags = ['-Wno-overlength-strings']
embed = [find_program('python3'), files('embed.py'), '@OUTPUT@']
backend_shader_table = custom_target(input: backend_shaders, output: 'backend_shaders.c',
  command: [embed, 'shaders', '@CURRENT_SOURCE_DIR@', '@INPUT@'])

# Linked whole, since nothing refers to the constructor that registers the shaders.
backends = declare_dependency(
  link_whole: static_library('backends', backend_sources, backend_shader_table,
                             c_args: backend_flags + embedding_flags,
                             dependencies: backend_dependencies,
                             implicit_include_directories: false),
  dependencies: backend_dependencies)
