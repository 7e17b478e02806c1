# Asyncify lets C wait for JavaScript, at a cost in each function that may be on the stack then.
# It must assume that of any call through a pointer. No wait is ever below these libraries, and
# saying so spares them, and every loop that calls only them.
never_wait = ['g_*', 'pcre2_*', '_pcre2_*', 'png_*', 'jpeg_*', 'json_*', 'csv_*']

link_args = [
  '-O2', '-sINVOKE_RUN=0', '-sEXPORTED_FUNCTIONS=_main',
  '-sEXPORTED_RUNTIME_METHODS=allocateUTF8,ccall,FS',
  '-sMODULARIZE', '-sEXPORT_ES6', '-sENVIRONMENT=worker',
  '-sALLOW_MEMORY_GROWTH', '-sMAXIMUM_MEMORY=2GB',
  '-sTOTAL_STACK=5MB', # Emscripten gives only 64 KiB from 3.1.27 on
  '-sMIN_WEBGL_VERSION=2', '-sMAX_WEBGL_VERSION=2', '-sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0',
  '-sEMULATE_FUNCTION_POINTER_CASTS', # GLib calls functions through pointers of other types
  '-sASYNCIFY', '-sASYNCIFY_STACK_SIZE=65536', '-sASYNCIFY_IMPORTS=' + ','.join(browser_waits),
  '-sASYNCIFY_REMOVE=' + ','.join(never_wait),
]
js_libraries = ['runtime/system_library.js', 'runtime/webgl_library.js', 'runtime/webgpu_library.js']
foreach library : js_libraries
  link_args += '--js-library=' + meson.current_source_dir() / library
endforeach

executable('gpgpu-bench', '../bench/cli/main.c', dependencies: bench, link_args: link_args,
           link_depends: js_libraries)
