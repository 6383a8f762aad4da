#!/usr/bin/env bash
# Prints how to install a wheel that will lie in the folder at URL, pinned by its checksum.
# usage: release_notes.sh WHEEL URL
set -euo pipefail
root=$(realpath "$(dirname "$0")/../..")
wheel=${1:?usage: $0 WHEEL URL}
checksum=$(sha256sum <"$wheel" | cut -d ' ' -f 1)
address="${2:?usage: $0 WHEEL URL}/$(basename "$wheel")#sha256=$checksum"
recipe=$(<"$root/docs/recipes/pre-commit-wheel.yml")

cat <<END
The wheel brings its own libclang, and needs only Python and git.

\`\`\`sh
pip install '$address'
\`\`\`

\`\`\`yaml
${recipe/https:*.whl/"$address"}
\`\`\`
END
