# Reports need these, and nothing else of the backends.
backend_table = declare_dependency(
  link_with: static_library('backend_table', 'backend_table.c', 'embedded.c', dependencies: base),
  dependencies: base)

backend_sources = files('backend.c', 'cpu/cpu.c', 'plan.c', 'source.c')
backend_dependencies = [backend_table, openmp]
backend_flags = []
backend_shaders = ['vulkan/prelude.glsl']

foreach shader : [
  'compute/prelude.glsl',
  'feedback/wrapper.frag', 'feedback/wrapper.vert', 'fragment/wrapper.frag', 'fragment/wrapper.vert', 'shaders/load_attributes.glsl',
  'shaders/load_texture.glsl', 'shaders/types.glsl', 'scatter/wrapper.frag', 'scatter/wrapper.vert', 'shaders/store.glsl',
  'shaders/uniforms.glsl', 'shaders/vertex_id.glsl',
]
  backend_shaders += 'gles' / shader
endforeach

if get_option('gles')
  backend_flags += '-DHAVE_GLES'
  backend_dependencies += [dependency('egl'), dependency('glesv2')]
  backend_sources += files(
    'gles/compute/arrays.c', 'gles/compute/device.c', 'gles/compute/pass.c',
    'gles/layout.c', 'gles/context.c', 'gles/device.c', 'gles/prepare.c', 'gles/draw.c',
    'gles/wrapper.c', 'gles/readback.c', 'gles/transfer.c')
endif

if get_option('vulkan')
  shaderc = dependency('shaderc')
  # Debian 12's shared library leaves glslang's symbols undefined.
  if not cc.has_function('shaderc_compiler_initialize', dependencies: shaderc)
    shaderc = declare_dependency(
      dependencies: [cc.find_library('shaderc_combined'), dependency('spirv')],
      link_args: ['-lstdc++', '-lm'])
  endif
  backend_flags += '-DHAVE_VULKAN'
  backend_dependencies += [dependency('vulkan'), shaderc]
  backend_sources += files(
    'vulkan/arrays.c', 'vulkan/bindings.c', 'vulkan/commands.c', 'vulkan/device.c',
    'vulkan/instance.c', 'vulkan/dispatch.c', 'vulkan/prepare.c',
    'vulkan/programs.c', 'vulkan/transfer.c')
endif

# Embedded files become one long string literal.
embedding_flags = ['-Wno-overlength-strings']
shader_list_template = files('shaders.gresource.xml.in')
backend_shader_table = gnome.compile_resources('backend_shaders',
  configure_file(input: shader_list_template, output: 'shaders.gresource.xml',
                 configuration: {'files': '</file><file>'.join(backend_shaders)}),
  c_name: 'backend_shaders')

# Linked whole, since nothing refers to the constructor that registers the shaders.
backends = declare_dependency(
  link_whole: static_library('backends', backend_sources, backend_shader_table,
                             c_args: backend_flags + embedding_flags,
                             dependencies: backend_dependencies,
                             implicit_include_directories: false),
  dependencies: backend_dependencies)
