backend_sources += files('clean.c', 'condition.c', 'gaps.c', 'intern.c', 'preprocess.c', 'prune.c', 'tokens.c')
