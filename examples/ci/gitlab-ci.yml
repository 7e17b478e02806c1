# Copy to .gitlab-ci.yml. It runs on Mesa's software drivers; for a real GPU, add your runner's
# `tags`, and name its driver in DRIVER. The history job pushes with HISTORY_TOKEN: a project access
# token that may write to the repository, kept as a masked and protected variable.
workflow:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH

variables:
  # A pattern that each device's name or driver must match, such as `radeonsi|RADV`. Without it, a
  # runner that has lost its GPU would pass on llvmpipe.
  DRIVER: llvmpipe

default:
  image: debian:12
  before_script:
    - . scripts/packages.sh && install_packages "git ca-certificates"
  artifacts:
    when: always
    paths: [out]

check:
  parallel: 4
  script:
    - ./quickstart check --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --require-driver "$DRIVER" -o out
  artifacts:
    when: always
    paths: [out]
    reports:
      junit: out/junit.xml

ab:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
  script:
    - examples/ci/require-driver "$DRIVER"
    - examples/ci/ab-merge-base "$CI_MERGE_REQUEST_DIFF_BASE_SHA" out

history:
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    - examples/ci/require-driver "$DRIVER"
    - examples/ci/record-history
      "https://history:$HISTORY_TOKEN@$CI_SERVER_HOST/$CI_PROJECT_PATH.git" out
