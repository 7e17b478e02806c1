kernel_sources += files()
shaders = []
