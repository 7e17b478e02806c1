subdir('files')
