#!/bin/sh
# Puts Flagboss in your applications menu. Run it again if you move this folder.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
share=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$share/applications" "$share/icons/hicolor/scalable/apps"
cp "$here/flagboss.svg" "$share/icons/hicolor/scalable/apps/"

# A desktop entry escapes a quoted path once as an argument, and again as a string.
program=$(printf '%s' "$here/flagboss" | sed -e 's/[\\"`$]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
{
    grep -v '^Exec=' "$here/flagboss.desktop"
    printf 'Exec="%s"\n' "$program"
} > "$share/applications/flagboss.desktop"
echo "Flagboss is in your applications menu."
