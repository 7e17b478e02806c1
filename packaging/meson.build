install_data('completion.bash', rename: 'gpgpu-bench',
             install_dir: get_option('datadir') / 'bash-completion/completions')
install_data('../LICENSE', install_dir: get_option('datadir') / 'doc/gpgpu-bench')

# The man page is made by running the program.
if meson.is_cross_build()
  message('A cross build installs no man page; take it from a native build.')
else
  custom_target(output: 'gpgpu-bench.1', capture: true,
                command: [find_program('python3'), files('manual.py'), program],
                install: true, install_dir: get_option('mandir') / 'man1')
endif
