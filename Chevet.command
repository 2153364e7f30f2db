#!/bin/sh
# Starts Chevet on macOS with a double click, and on Linux.

for python in python3 /Library/Frameworks/Python.framework/Versions/Current/bin/python3 \
  /opt/homebrew/bin/python3 /usr/local/bin/python3; do
  # Apple's own python3 is too old, or is a stub that offers to download the developer tools.
  [ "$(command -v "$python")" = /usr/bin/python3 ] && [ "$(uname)" = Darwin ] && continue
  if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    exec "$python" "$(dirname "$0")/run.py" "$@"
  fi
done

echo "Chevet a besoin de Python 3.11 ou plus récent, qui est gratuit.
Installez-le depuis https://www.python.org/downloads/ puis rouvrez ce fichier.

Chevet needs Python 3.11 or later, which is free.
Install it from https://www.python.org/downloads/ then open this file again." >&2
exit 1
