# A tag such as v0.1.0 becomes a release, with the wheel and a pre-commit config that installs it.
name: release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  wheel:
    runs-on: ubuntu-latest
    container:
      image: debian:12 # the wheel needs this system's glibc, or a later one
      options: --privileged # for the test in a bare root
    steps:
      - uses: actions/checkout@v5
      - run: tool/scripts/wheel.sh dist
      - name: Install the wheel, and hold its version to the tag
        run: |
          python3 -m venv /opt/cufix
          /opt/cufix/bin/pip install --no-index dist/*.whl
          test "$(/opt/cufix/bin/cufix --version)" = "cufix ${GITHUB_REF_NAME#v}"
      - name: Test the wheel
        env:
          CUFIX: /opt/cufix/bin/cufix
        run: |
          apt-get install -qq --no-install-recommends debootstrap g++ pre-commit python3-pytest
          pytest-3 -ra tests/cli
          CUFIX_WHEEL=$(realpath dist/*.whl) pytest-3 -ra tests/package/test_wheel.py
      - uses: actions/upload-artifact@v4
        with:
          name: wheel
          path: dist/*.whl
          if-no-files-found: error

  publish:
    needs: wheel
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v4
        with:
          name: wheel
          path: dist
      - name: Write the notes
        run: |
          tool/scripts/release_notes.sh dist/*.whl \
            "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$GITHUB_REF_NAME" >dist/notes.md
      - name: Create the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/*.whl --verify-tag --notes-file dist/notes.md
