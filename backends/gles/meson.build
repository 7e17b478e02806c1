backend_sources += files(
  'api.c', 'arrays.c', 'debug.c', 'device.c', 'dispatch.c', 'draw.c', 'layout.c', 'programs.c',
  'readback.c', 'statistics.c', 'transfer.c', 'vertices.c', 'wrapper.c',
  platform / 'context.c', platform / 'sync.c')
foreach name : ['calls', 'export', 'loops', 'needs', 'print', 'record', 'resources', 'script']
  backend_sources += files(f'export/@name@.c')
endforeach
foreach name : ['gpu_passes.h', 'gpu_passes.js', 'gpu_setup.h', 'gpu_setup.js', 'kernel.c',
                'kernel.js', 'layout.txt', 'usage-c.md', 'usage-web.md']
  backend_shaders += f'gles/export/@name@.in'
endforeach
if not in_browser
  backend_dependencies += [dependency('egl'), dependency('glesv2')]
  backend_sources += files('compute/arrays.c', 'compute/device.c', 'compute/pass.c')
  backend_shaders += 'gles/compute/prelude.glsl'
endif
foreach name : ['load_attributes', 'load_texture', 'store', 'types', 'uniforms', 'vertex_id']
  backend_shaders += f'gles/shaders/@name@.glsl'
endforeach

foreach technique : ['fragment', 'feedback', 'scatter']
  backend_sources += files(technique / 'pass.c')
  backend_shaders += [f'gles/@technique@/wrapper.vert', f'gles/@technique@/wrapper.frag']
endforeach
