backend_sources += files('clean.c', 'condition.c', 'gaps.c', 'preprocess.c', 'prune.c', 'tokens.c')
