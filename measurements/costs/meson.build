time_problems = executable('time-problems', 'time_problems.c', 'random_problem.c',
  dependencies: bench, build_by_default: false)
