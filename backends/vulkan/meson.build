backend_sources += files('api.c', 'arrays.c', 'bindings.c', 'commands.c', 'device.c', 'dispatch.c',
                         'instance.c', 'programs.c', 'statistics.c', 'transfer.c',
                         'export/export.c', 'export/kernel.c')
backend_shaders += ['vulkan/prelude.glsl', 'vulkan/export/gpu.c.in', 'vulkan/export/gpu.h.in',
                    'vulkan/export/kernel.c.in']

shaderc = dependency('shaderc')
# Debian 12's shared library leaves glslang's symbols undefined.
if not cc.has_function('shaderc_compiler_initialize', dependencies: shaderc)
  shaderc = declare_dependency(
    dependencies: [cc.find_library('shaderc_combined'), dependency('spirv')],
    link_args: ['-lstdc++', '-lm'])
endif
backend_dependencies += [dependency('vulkan'), shaderc]
