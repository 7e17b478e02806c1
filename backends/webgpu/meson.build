backend_sources += files('api.c', 'buffers.c', 'device.c', 'dispatch.c', 'export.c', 'programs.c', 'transfer.c')
backend_shaders += 'webgpu/prelude.glsl'

browser_waits += ['gpu_find_adapter', 'gpu_open', 'gpu_translate', 'gpu_create_pipeline',
                  'gpu_read', 'gpu_finish']
