# For .gitlab-ci.yml: two jobs on the lines that a merge request changes. Keep either or both.
.cufix:
  image: debian:stable-slim
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: 0 # --since needs the merge base
  before_script:
    - apt-get update -qq && apt-get install -qq git ca-certificates
    - git clone --depth 1 --branch v0.1.0 https://github.com/OWNER/cufix /opt/cufix
    - /opt/cufix/tool/scripts/build.sh /opt/cufix/build
    - cmake --install /opt/cufix/build

# Fails on a finding, and shows the findings in the merge request's Code Quality report.
cufix-check:
  extends: .cufix
  script:
    - cufix check --since "$CI_MERGE_REQUEST_DIFF_BASE_SHA" --output-format gitlab >cufix.json
  artifacts:
    when: always
    reports:
      codequality: cufix.json

# Fails when there is something to fix, and offers the fixes as a patch for `git apply`.
cufix-fix:
  extends: .cufix
  script:
    - cufix fix --diff --since "$CI_MERGE_REQUEST_DIFF_BASE_SHA" >cufix.patch
  artifacts:
    when: on_failure
    expose_as: cufix patch
    paths: [cufix.patch]
