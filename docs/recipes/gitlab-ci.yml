# For .gitlab-ci.yml: two jobs that gate the lines that a merge request changes. Keep either or both.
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

# Fails on a finding in those lines. The Code Quality widget shows how the merge request's report
# differs from the target branch's, so the job runs on both, and both reports cover every line.
cufix-check:
  extends: .cufix
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    - cufix check --output-format gitlab >cufix.json || test $? -eq 1
    - |
      if [ -n "$CI_MERGE_REQUEST_DIFF_BASE_SHA" ]; then
        cufix check --since "$CI_MERGE_REQUEST_DIFF_BASE_SHA"
      fi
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
